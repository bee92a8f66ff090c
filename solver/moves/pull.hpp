// A pull asks, for every position, whether some move of one kind leads into a plane.
#pragma once

#include <vector>

#include "solver/moves/band_moves.hpp"
#include "solver/planes/plane.hpp"

namespace merels {

enum class Action : std::uint8_t {
  place,
  slide,
  fly,
  take,  // one of the role's own stones leaves the board
  pass,
};

// Which numbers of mills through the stone count, as a set: bit n for n mills.
enum Mills : std::uint8_t {
  no_mill = 0b0001,
  one_mill = 0b0010,
  several_mills = 0b1100,
  some_mill = 0b1110,
  mill_or_not = 0b1111,
};

struct Pull {
  SharedPlane source = {};
  Action action = Action::pass;
  Mills mills = mill_or_not;
  bool only_if_all_in_mills =
      false;  // only where the side that would lose a stone has them all in mills
};

// Pulls that are joined into one result.
struct PullList {
  Role role = attacker;    // whose stones change
  Role victim = defender;  // who would lose a stone
  std::vector<Pull> pulls = {};
};

// One side of a matrix: its rows are the outer ring, or after a transposition the inner ring.
struct Face {
  OrbitId middle = {};
  MaterialId row_material = {};
  MaterialId column_material = {};

  bool operator==(const Face&) const = default;
};

// Moves that leave the columns' ring alone and all lead into one matrix.
struct Family {
  const Runs* moves = nullptr;
  Image middle_after = 0;
  MaterialId row_material_after = {};
  int middle_mills = 0;  // along the middle ring, if the stone lands or is taken there
  Points spokes = 0;     // the places where the middle ring does its part of a spoke mill
};

// Replaces `families` with the moves of `role`. Those within the middle ring are the same on both
// faces, and are listed only `with_middle`. Flights between the other two rings are not listed.
void list_families(const BandTables& tables, Board board, Face face, Role role, Action action,
                   bool with_middle, std::vector<Family>& families);

}  // namespace merels
