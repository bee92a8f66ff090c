// The rules, restated for whole rows: which row a moving stone leads to, and in which columns its
// move is allowed.
//
// The solver has similar tables (solver/moves). These are built separately, from the Board and the
// Rules of game/ alone, so that a mistake in the solver's moves cannot be repeated in their check.
#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <tuple>
#include <vector>

#include "db/verify/rows/row_kernels.hpp"
#include "db/verify/rows/row_view.hpp"
#include "game/rules.hpp"

namespace merels::verification {

// Values are pulled from the positions after a ply, and the marks of reachable positions from those
// before it. For the marks, each change is reversed, but keeps its focus and its test of mills:
//
//                     from successors     from predecessors     mills are tested with
//     slide a7-d7     a7 to d7            d7 to a7              the stone on d7
//     capture of b2   b2 to no point      no point to b2        the stone on b2
enum class Pulling : std::uint8_t { from_successors, from_predecessors };

// A stone leaves one point, arrives at another, or both. The change's *focus* is the point whose
// mills matter: where the stone lands, or else where it is captured.
struct StoneChange {
  Point from = no_point;
  Point to = no_point;

  // These split a change of row points in two, and number the points of each part from 0.
  [[nodiscard]] StoneChange on_row_ring() const {
    return {from < ring_size ? from : no_point, to < ring_size ? to : no_point};
  }
  [[nodiscard]] StoneChange on_core() const {
    const auto part = [](Point point) {
      return point >= ring_size ? Point{point - ring_size} : no_point;
    };
    return {part(from), part(to)};
  }

  // Whether `role` has a stone on `from`, and `to` is empty.
  [[nodiscard]] bool fits(Stones stones, Role role) const {
    return (from == no_point || contains(stones[role], from)) &&
           (to == no_point || !contains(stones[attacker] | stones[defender], to));
  }

  // The points that change.
  [[nodiscard]] Points ends() const {
    return (from != no_point ? only(from) : 0) ^ (to != no_point ? only(to) : 0);
  }

  [[nodiscard]] Stones applied(Stones stones, Role role) const {
    stones[role] ^= ends();
    return stones;
  }

  bool operator==(const StoneChange&) const = default;
  std::strong_ordering operator<=>(const StoneChange&) const = default;
};

// One part of a ply: a stone lands (by placing, sliding or flying), a stone is captured, or a
// capture lapses because no stone may be taken. To `lift` is to take up a stone of the rows' ring
// that is about to fly to a point where the other view must land it.
struct PlyPart {
  enum Kind : std::uint8_t { place, slide, fly, take, lapse, lift };

  Kind kind = place;
  Role role = attacker;  // whose stones move or are captured
  int captures = 0;      // selects the landings after which so many stones are to be taken

  [[nodiscard]] bool lands() const { return kind <= fly; }
};

// A set of distinct rows in which a change on the rows' ring is possible. Their rings all
// give the same help towards a mill through the focus, so the change is allowed in the same columns
// of each row, and they share one mask.
struct RowSet {
  Point focus = {};
  // The role's stones on the rows' ring in any one of the rows, after a landing or before a
  // capture.
  Points stones = 0;
  std::vector<RowPair> pairs = {};
};

using RowSets = std::array<std::array<std::vector<RowSet>, Rings::material_count>, 2>;

// The changes of one kind that have the same effect on the core, and none on the columns. From
// any matrix, they all lead into one matrix.
struct ChangeSet {
  StoneChange core = {};
  bool stays_on_middle_ring = false;
  int row_gain = 0;                   // in stones on the rows' ring: 1, 0 or -1
  const RowSets* row_sets = nullptr;  // by role and the rows' material
};

// The columns in which a change is allowed. Usually that depends only on whether the same role has
// the point of the columns' ring that is on the spoke through the change's focus. Bit 0 stands for
// the columns without that stone, and bit 1 for those with it. `test_each` means that each column
// is tested.
enum class AllowedColumns : std::uint8_t { none, without_stone, with_stone, all, test_each };

// The changes, row pairs and mill conditions of one set of rules, in one view of the board. Each
// change that leaves the columns alone belongs to one view:
//
//     outer ring as rows   it touches the outer ring, or stays on the middle ring
//     inner ring as rows   it touches the inner ring or the centre, but not the outer ring
//
// A mill through the centre can have two stones on the inner ring, so a stone can land there only
// in the second view. One that comes from the outer ring is lifted in the first.
class ViewRules {
 public:
  ViewRules(const Rules& rules, Ring row_ring, Pulling pulling);
  ViewRules(const ViewRules&) = delete;
  ViewRules& operator=(const ViewRules&) = delete;
  ~ViewRules() = default;

  [[nodiscard]] Ring row_ring() const { return view_.row_ring; }
  [[nodiscard]] std::span<const ChangeSet> of(PlyPart::Kind kind) const { return changes_[kind]; }

  [[nodiscard]] bool reversed() const { return pulling_ == Pulling::from_predecessors; }

  // Whether the changes of this part bring a stone to their focus, rather than remove one from it.
  [[nodiscard]] bool fills_focus(const PlyPart& ply_part) const {
    return ply_part.lands() != reversed();
  }

  // Returns the columns in which a change at `focus` is allowed. `stones` are the role's stones on
  // the row points, after a landing or before a capture.
  [[nodiscard]] AllowedColumns columns(const PlyPart& ply_part, Points stones, Point focus) const {
    if (ply_part.kind == PlyPart::lift) return AllowedColumns::all;
    const MillCases& cases = cases_[stones];
    if (!ply_part.lands() && cases.all_may_be_in_mills) return AllowedColumns::test_each;
    if (ply_part.kind == PlyPart::lapse) return AllowedColumns::none;
    const int field = ply_part.lands() ? ply_part.captures : MillCases::taking;
    return static_cast<AllowedColumns>(cases.columns[focus] >> 2 * field & 3);
  }

  // Fetches what columns() reads for these stones.
  void prefetch(Points stones) const { __builtin_prefetch(&cases_[stones]); }

  // Tests one column, for `test_each`. In it, the role has `column` on the columns' ring.
  [[nodiscard]] bool allows(const PlyPart& ply_part, Points stones, Points column,
                            Point focus) const {
    const Points takeable = rules_.takeable(view_.on_board(stones, column));
    return ply_part.kind == PlyPart::lapse ? takeable == 0
                                           : contains(view_.in_row(takeable), focus);
  }

 private:
  struct MillCases {
    static constexpr int taking = 3;

    // For each focus, four AllowedColumns of two bits each. Fields 0 to 2 are for a landing with so
    // many captures. So 0b01'00'10'01 says that the stone can be taken only without the column's
    // stone, and that a landing takes one stone with it, and none without it.
    std::array<std::uint8_t, row_point_count> columns = {};
    bool all_may_be_in_mills = false;  // If so, captures depend on the whole column.
  };

  static constexpr int kinds = PlyPart::lift + 1;

  void add_changes(PlyPart::Kind kind);
  [[nodiscard]] MillCases cases_for(Points stones) const;

  Rules rules_;
  RowView view_;
  Pulling pulling_;
  std::array<std::vector<ChangeSet>, kinds> changes_;
  // Many ChangeSets have the same row sets. The key is the changes on the rows' ring, whether they
  // land, and the focus if that is on the core.
  std::map<std::tuple<std::vector<StoneChange>, bool, Point>, RowSets> row_sets_;
  std::vector<MillCases> cases_;
};

// The rules in both views, computed once for all threads.
class RowRules {
 public:
  explicit RowRules(const Rules& rules, Pulling pulling = Pulling::from_successors);

  [[nodiscard]] const ViewRules& with_rows(Ring ring) const {
    return ring == inner_ring && inner_ ? *inner_ : outer_;
  }

 private:
  ViewRules outer_;
  std::optional<ViewRules> inner_;  // unless the board looks the same in both views
};

}  // namespace merels::verification
