// The rules, restated for whole rows: which row a moving stone leads to, and in which columns its
// move is allowed.
//
// The solver has similar tables (solver/moves). These are built separately, from the Board and the
// Rules of game/ alone, so that a mistake in the solver's moves cannot be repeated in their check.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "db/index/rings.hpp"
#include "game/rules.hpp"

namespace merels::verification {

// A stone leaves one point, arrives at another, or both.
struct StoneChange {
  Point from = no_point;
  Point to = no_point;

  // The point whose mills matter: where the stone lands, or else where it is captured.
  [[nodiscard]] Point focus() const { return to != no_point ? to : from; }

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
};

// One part of a ply: a stone lands (by placing, sliding or flying), a stone is captured, or a
// capture lapses because no stone may be taken.
struct PlyPart {
  enum Kind : std::uint8_t { place, slide, fly, take, lapse };

  Kind kind = place;
  Role role = attacker;  // whose stones move or are captured
  int captures = 0;      // selects the landings that earn exactly this many captures

  [[nodiscard]] bool lands() const { return kind <= fly; }
};

// A row of a matrix, and the row that a StoneChange leads to from it.
struct RowPair {
  std::uint16_t row = 0;
  std::uint16_t next_row = 0;
};

// The rows in which one role has the same stones on the outer ring. That role has the same mills in
// all of them, so they share one mask of columns.
struct RowSet {
  Points stones = 0;
  std::vector<RowPair> pairs = {};
};

// The columns in which a change is allowed. Usually that depends only on whether the same role has
// a stone on the inner end of the spoke through the change's focus. Bit 0 stands for the columns
// without that stone, and bit 1 for those with it. `ask_each` means that each column is tested.
enum class AllowedColumns : std::uint8_t { none, without_stone, with_stone, all, ask_each };

// The changes, row pairs and mill conditions of one set of rules, computed once for all threads.
class RowRules {
 public:
  explicit RowRules(const Rules& rules);

  // Returns the changes of this kind that do not touch the inner ring. Those with the same effect
  // on the middle ring are adjacent, because they read the same matrix.
  [[nodiscard]] std::span<const StoneChange> of(PlyPart::Kind kind) const { return changes_[kind]; }

  // Returns the rows of `material` in which a change on the outer ring is possible.
  [[nodiscard]] std::span<const RowSet> row_sets(Role role, StoneChange places,
                                                 MaterialId material) const {
    return row_sets_[list_number(role, places, material)];
  }

  // Returns the columns in which a change at `focus` is allowed. `stones` are the role's stones on
  // the outer and middle rings, after a landing or before a capture.
  [[nodiscard]] AllowedColumns columns(const PlyPart& ply_part, Points stones, Point focus) const {
    const MillCases& cases = cases_[stones];
    if (!ply_part.lands() && cases.all_may_be_in_mills) return AllowedColumns::ask_each;
    if (ply_part.kind == PlyPart::lapse) return AllowedColumns::none;
    const auto& [without, with] =
        ply_part.lands() ? cases.earning[ply_part.captures] : cases.takeable;
    return static_cast<AllowedColumns>((without >> focus & 1) | (with >> focus & 1) << 1);
  }

  // Tests one column, for `ask_each`. Here `stones` are the role's stones on all three rings.
  [[nodiscard]] bool allows(const PlyPart& ply_part, Points stones, Point focus) const {
    const Points takeable = rules_.takeable(stones);
    return ply_part.kind == PlyPart::lapse ? takeable == 0 : contains(takeable, focus);
  }

 private:
  // Sets of points on the outer and middle ring: with the inner ring empty, and with it full.
  using PointsByInner = std::array<std::uint16_t, 2>;

  struct MillCases {
    std::array<PointsByInner, 3> earning = {};  // by the captures that a landing there earns
    PointsByInner takeable = {};
    bool all_may_be_in_mills = false;  // If so, captures depend on the whole inner ring.
  };

  static std::size_t list_number(Role role, StoneChange places, MaterialId material) {
    constexpr std::size_t choices = ring_size + 1;
    return ((role * choices + places.from + 1) * choices + places.to + 1) * Rings::material_count +
           material;
  }

  void list_changes();
  void list_row_pairs(Role role, StoneChange places);
  [[nodiscard]] MillCases cases_for(Points stones) const;

  Rules rules_;
  std::array<std::vector<StoneChange>, PlyPart::lapse + 1> changes_;
  std::vector<std::vector<RowSet>> row_sets_;
  std::vector<MillCases> cases_;
};

}  // namespace merels::verification
