// What a move can take. A certificate treats a move's captures apart from its landing, since many
// positions share the one and differ in the other.
#pragma once

#include <algorithm>
#include <array>
#include <bit>

#include "study/certificate/stated_rules.hpp"

namespace merels {

// One entry for each number of stones that a move can take.
template <class Entry>
using ByTaken = std::array<Entry, 3>;

// On this board only a placement can close two mills: a slide leaves one of its target's two lines,
// and a side that flies has too few stones.
constexpr bool may_take_two(const Rules& rules, bool placing) {
  return placing && rules.double_mill_takes_two;
}

// The most of so many `victims` that a move can take. `stones` are the mover's afterwards.
constexpr int most_taken(const Rules& rules, Points stones, Point from, Point to, int victims) {
  if (may_take_two(rules, from == no_point)) {
    return std::min(standard_board.mills_through(stones, to), victims);
  }
  return victims > 0 ? standard_board.in_mills(stones) >> to & 1 : 0;
}

constexpr int fewest_taken(const Rules& rules, int most) {
  return rules.capture_optional ? 0 : most;
}

// Calls visit(the stones that are left) once for each way to take exactly so many of `stones`.
template <class Visit>
void for_each_remainder(const Rules& game, Points stones, int taken, const Visit& visit) {
  if (taken == 0) return visit(stones);
  const Rules rules = as_stated(game);
  if (taken == 1) {
    for (const Point victim : Each(rules.takeable(stones))) visit(stones ^ only(victim));
    return;
  }
  for (const Point first : Each(rules.takeable(stones))) {
    for (const Point second : Each(rules.takeable(stones ^ only(first)))) {
      const Points both = only(first) | only(second);
      if (std::countr_zero(rules.takeable_first(stones, both)) == first) visit(stones ^ both);
    }
  }
}

}  // namespace merels
