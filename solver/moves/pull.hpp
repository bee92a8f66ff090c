// A *pull* computes, for every position, the join of a source plane's cells over all moves of one
// kind. For bits, it asks whether some such move leads to a set cell. The moves go forwards, and
// the values are pulled back along them. docs/internals/moves.md has a worked example.
#pragma once

#include <vector>

#include "solver/moves/band_moves.hpp"
#include "solver/planes/plane.hpp"

namespace merels {

// How the stones of one role change.
enum class PullAction : std::uint8_t {
  place,
  slide,
  fly,
  take,  // one of the role's own stones leaves the board
  pass,  // nothing changes, as when a mill can take no stone
};

// Which moves count, by the number of mills through the stone that lands or is taken. Bit n of the
// set stands for n mills, so 0b1100 is two or three.
enum MillCounts : std::uint8_t {
  no_mill = 0b0001,
  one_mill = 0b0010,
  several_mills = 0b1100,
  some_mill = 0b1110,
  mill_or_not = 0b1111,
};

// One pull: the moves of `action` that have an accepted number of mills, and the plane that they
// lead into.
struct Pull {
  SharedPlane source = {};
  PullAction action = PullAction::pass;
  MillCounts mills = mill_or_not;
  // If this is set, the pull counts only in the cells where all the victim's stones are in mills.
  bool only_if_all_in_mills = false;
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

  bool operator==(const Orientation&) const = default;

  [[nodiscard]] Orientation transposed() const { return {middle, column_material, row_material}; }
};

inline Orientation as_stored(const Matrix& matrix) {
  return {matrix.middle, matrix.outer_material, matrix.inner_material};
}

// Moves that leave the columns' ring alone and do the same to the middle ring, and so all lead into
// one matrix.
struct MoveGroup {
  const MoveBatches* batches = nullptr;
  Image middle_after = 0;  // counted over all orbits
  MaterialId row_material_after = {};
  int middle_mills = 0;  // along the middle ring, if the stone lands or is taken there
  Points spokes = 0;     // the places where the middle ring has a stone for a mill along a spoke
};

// Replaces `groups` with the moves of `role` from a matrix. Moves that change only the middle ring
// are the same in both orientations, so they are listed only if `with_middle` is set. Flights
// between the outer and the inner ring are never listed: a pass makes them in two halves.
void list_move_groups(const BandTables& tables, Board board, Orientation orientation, Role role,
                      PullAction action, bool with_middle, std::vector<MoveGroup>& groups);

}  // namespace merels
