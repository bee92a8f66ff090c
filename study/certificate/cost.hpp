// Guesses how many further members a new member of the certificate will bring in. The prover makes
// the cheapest safe reply, so this decides the certificate's size, and so the time to write it.
//
// The set stays small where the prover soon captures again, and has so many moves that one of them
// nearly always leads back into the set. The weights were found by changing one at a time, for as
// long as the set of the seven-stone game shrank.
#pragma once

#include <bit>

#include "game/board.hpp"

namespace merels {

// The empty points on which a side can close a mill with its next move. `anywhere` is all points if
// it can place or fly, and otherwise none.
constexpr Points mill_threats(Points stones, Points empty, Points anywhere) {
  const Points before = clockwise(stones);  // A stone stands just before these points.
  const Points after = anticlockwise(stones);
  const Points along_spoke = stones << ring_size | stones >> ring_size;
  // Rotating the three rings shows each point the other two on its spoke.
  const Points spoke_pairs = (stones << 8 | stones >> 16) & (stones << 16 | stones >> 8);
  // Each line has two stones of a mill, and a third that can step in from outside that mill.
  const Points midpoints =
      (before & after & (along_spoke | anywhere)) | (spoke_pairs & (before | after | anywhere));
  const Points corners = (before & clockwise(before) & (after | anywhere)) |
                         (after & anticlockwise(after) & (before | anywhere));
  return ((midpoints & side_midpoints) | (corners & ~side_midpoints)) & empty;
}

inline constexpr int capture_cost = -72;

// The part that depends only on the prover's stones, whose formation has so many members already.
constexpr int formation_cost(Points stones, std::uint32_t members) {
  const int pairs = count(mill_threats(stones, ring_points & ~stones, ring_points));
  const int has_mill = standard_board.in_mills(stones) != 0 ? 1 : 0;
  return 6 * pairs - 40 * has_mill - 14 * count(stones & side_midpoints) -
         3 * static_cast<int>(std::bit_width(members));
}

// Board::slides() counts in 64-bit words, of which a vector holds only half as many.
constexpr int slide_count(Points stones, Points empty) {
  const std::uint64_t links = standard_board.open_links(stones, empty);
  return sum_of_bytes(count_in_bytes(static_cast<Points>(links) & ring_points) +
                      count_in_bytes(static_cast<Points>(links >> ring_point_count)));
}

// The part that depends on both sides' stones. It has no branch, so that a loop can use vectors.
struct PositionCost {
  constexpr int operator()(Points prover, Points opponent) const {
    const Board& board = standard_board;
    const Points empty = ring_points & ~(prover | opponent);
    const Points threats = mill_threats(prover, empty, prover_anywhere);
    const auto any = [](Points points) { return static_cast<int>(points != 0); };
    const int danger = any(mill_threats(opponent, empty, opponent_anywhere));
    const int chances = any(threats) + any(threats & ~board.neighbours(opponent));
    return 7 * (slide_count(opponent, empty) - slide_count(prover, empty)) +
           16 * (danger - chances);
  }

  Points prover_anywhere = 0;  // as for mill_threats()
  Points opponent_anywhere = 0;
};

}  // namespace merels
