// A *pull* computes, for every position, the join of a source plane's cells over all moves of one
// kind. For bits, it asks whether some such move leads to a set cell. The moves go forwards, and
// the values are pulled back along them. docs/internals/moves.md has a worked example.
#pragma once

#include <vector>

#include "solver/moves/band_moves.hpp"
#include "solver/planes/plane.hpp"

namespace merels {

// How the stones of one role change. Actions come in pairs, forwards and backwards, which
// band_moves.hpp explains. Two such slides differ only in the point whose mills count.
enum class PullAction : std::uint8_t {
  place,
  take,  // one of the role's own stones leaves the board
  slide,
  slide_back,
  fly,
  fly_back,
  pass,  // nothing changes, as when a mill can take no stone
};

constexpr Direction direction_of(PullAction action) {
  return static_cast<Direction>(static_cast<int>(action) % 2);
}

constexpr bool is_flight(PullAction action) {
  return action == PullAction::fly || action == PullAction::fly_back;
}

// One pull: the moves of `action` that have an accepted number of mills, and the plane that they
// lead into.
struct Pull {
  SharedPlane source = {};
  PullAction action = PullAction::pass;
  MillCounts mills = mill_or_not;
  // If this is set, the pull counts only in the cells where all the victim's stones are in mills.
  bool only_if_all_in_mills = false;

  // The two halves of a flight. Only the half with the counted point looks at the mills.
  [[nodiscard]] Pull lifting() const {
    return {source, PullAction::take, direction_of(action) == backwards ? mills : mill_or_not};
  }
  [[nodiscard]] Pull landing() const {
    return {source, PullAction::place, direction_of(action) == forwards ? mills : mill_or_not};
  }
};

// Pulls whose results are joined into one.
struct PullList {
  Role role = attacker;    // whose stones change
  Role victim = defender;  // who would lose a stone
  std::vector<Pull> pulls = {};
};

// A matrix, either as it is stored, with the outer ring in its rows, or transposed, with the inner
// ring in its rows. The pull kernel can change only the rows' ring.
struct Orientation {
  OrbitId middle = {};
  MaterialId row_material = {};
  MaterialId column_material = {};
  Centre centre = empty_centre;
  Ring row_ring = outer_ring;

  bool operator==(const Orientation&) const = default;

  [[nodiscard]] Orientation transposed() const {
    return {middle, column_material, row_material, centre,
            row_ring == outer_ring ? inner_ring : outer_ring};
  }
};

inline Orientation as_stored(const Matrix& matrix) {
  return {matrix.middle, matrix.outer_material, matrix.inner_material, matrix.centre};
}

// Moves that leave the columns' ring alone and do the same to the core, and so all lead into one
// matrix.
struct MoveGroup {
  const MoveBatches* batches = nullptr;
  Image middle_after = 0;  // counted over all orbits
  MaterialId row_material_after = {};
  Points core_stones = 0;  // the role's, while the stone is on the counted point
  Centre centre_after = empty_centre;
  std::uint8_t middle_mills = 0;  // along the middle ring, if the counted point is there

  // Where the moves lead from `before`, if they leave the middle ring alone.
  [[nodiscard]] Orientation after(Orientation before) const {
    return {before.middle, row_material_after, before.column_material, centre_after,
            before.row_ring};
  }
};

// Replaces `groups` with the moves of `role` from a matrix. Moves that change only the middle ring
// are the same in both orientations, so they are listed only if `with_middle` is set. Moves to and
// from the centre are listed with the inner ring as the rows. Flights between the outer ring and
// the inner ring or the centre are never listed: a pass makes them in two halves.
void list_move_groups(const BandTables& tables, const Board& board, Orientation orientation,
                      Role role, PullAction action, bool with_middle,
                      std::vector<MoveGroup>& groups);

}  // namespace merels
