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
#include <span>
#include <tuple>
#include <vector>

#include "db/index/rings.hpp"
#include "db/verify/rows/row_kernels.hpp"
#include "game/rules.hpp"

namespace merels::verification {

// A stone leaves one point, arrives at another, or both. The change's *focus* is the point whose
// mills matter: where the stone lands, or else where it is captured.
struct StoneChange {
  Point from = no_point;
  Point to = no_point;

  // Returns the part of this change that is on `ring`, with its points numbered from 0 to 7.
  [[nodiscard]] StoneChange on(Ring ring) const {
    const auto place = [&](Point point) {
      return point != no_point && point / ring_size == ring ? point % ring_size : no_point;
    };
    return {Point{place(from)}, Point{place(to)}};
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
// capture lapses because no stone may be taken. To `lift` is to take up a stone of the outer ring
// that is about to fly to the inner one.
struct PlyPart {
  enum Kind : std::uint8_t { place, slide, fly, take, lapse, lift };

  Kind kind = place;
  Role role = attacker;  // whose stones move or are captured
  int captures = 0;      // selects the landings that earn exactly this many captures

  [[nodiscard]] bool lands() const { return kind <= fly; }
};

// A set of distinct rows in which a change on the outer ring is possible. Their outer rings all
// give the same help towards a mill through the focus, so the change is allowed in the same columns
// of each row, and they share one mask.
struct RowSet {
  Point focus = {};
  // The role's stones on the outer ring in any one of the rows, after a landing or before a
  // capture.
  Points stones = 0;
  std::vector<RowPair> pairs = {};
};

using RowSets = std::array<std::array<std::vector<RowSet>, Rings::material_count>, 2>;

// The changes of one kind that have the same effect on the middle ring, and none on the inner. From
// any matrix, they all lead into one matrix.
struct ChangeSet {
  StoneChange middle = {};
  bool changes_outer = false;
  int outer_gain = 0;                 // in stones: 1, 0 or -1
  const RowSets* row_sets = nullptr;  // by role and outer material
};

// The columns in which a change is allowed. Usually that depends only on whether the same role has
// a stone on the inner end of the spoke through the change's focus. Bit 0 stands for the columns
// without that stone, and bit 1 for those with it. `test_each` means that each column is tested.
enum class AllowedColumns : std::uint8_t { none, without_stone, with_stone, all, test_each };

// The changes, row pairs and mill conditions of one set of rules, computed once for all threads.
class RowRules {
 public:
  explicit RowRules(const Rules& rules);
  RowRules(const RowRules&) = delete;
  RowRules& operator=(const RowRules&) = delete;
  ~RowRules() = default;

  // Returns the changes of this kind that do not touch the inner ring. The first set has those that
  // leave the middle ring alone too.
  [[nodiscard]] std::span<const ChangeSet> of(PlyPart::Kind kind) const { return changes_[kind]; }

  // Returns the columns in which a change at `focus` is allowed. `stones` are the role's stones on
  // the outer and middle rings, after a landing or before a capture.
  [[nodiscard]] AllowedColumns columns(const PlyPart& ply_part, Points stones, Point focus) const {
    if (ply_part.kind == PlyPart::lift) return AllowedColumns::all;
    const MillCases& cases = cases_[stones];
    if (!ply_part.lands() && cases.all_may_be_in_mills) return AllowedColumns::test_each;
    if (ply_part.kind == PlyPart::lapse) return AllowedColumns::none;
    const auto& [without, with] =
        ply_part.lands() ? cases.landings_by_captures[ply_part.captures] : cases.takeable;
    return static_cast<AllowedColumns>((without >> focus & 1) | (with >> focus & 1) << 1);
  }

  // Fetches what columns() reads for these stones.
  void prefetch(Points stones) const { __builtin_prefetch(&cases_[stones]); }

  // Tests one column, for `test_each`. Here `stones` are the role's stones on all three rings.
  [[nodiscard]] bool allows(const PlyPart& ply_part, Points stones, Point focus) const {
    const Points takeable = rules_.takeable(stones);
    return ply_part.kind == PlyPart::lapse ? takeable == 0 : contains(takeable, focus);
  }

 private:
  // Sets of points on the outer and middle ring: with the inner ring empty, and with it full.
  using PointsByInner = std::array<std::uint16_t, 2>;

  struct MillCases {
    // The points, by the number of captures that a landing there earns.
    std::array<PointsByInner, 3> landings_by_captures = {};
    PointsByInner takeable = {};
    bool all_may_be_in_mills = false;  // If so, captures depend on the whole inner ring.
  };

  static constexpr int kinds = PlyPart::lift + 1;

  void add_changes(PlyPart::Kind kind);
  [[nodiscard]] MillCases cases_for(Points stones) const;

  Rules rules_;
  std::array<std::vector<ChangeSet>, kinds> changes_;
  // Many ChangeSets have the same row sets. The key is the changes on the outer ring, whether they
  // land, and the focus if that is on the middle ring.
  std::map<std::tuple<std::vector<StoneChange>, bool, Point>, RowSets> row_sets_;
  std::vector<MillCases> cases_;
};

}  // namespace merels::verification
