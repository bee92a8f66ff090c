// What a move can take. A certificate treats a move's captures apart from its landing, since many
// positions share the one and differ in the other.
#pragma once

#include <algorithm>
#include <array>
#include <bit>

#include "game/rules.hpp"

namespace merels {

// One entry for each number of stones that a move can take.
template <class Entry>
using ByTaken = std::array<Entry, 3>;

// The most of so many `victims` that a move to `to` can take. `stones` are the mover's afterwards.
constexpr int most_taken(const Rules& rules, Points stones, Point to, int victims) {
  // Counting the mills takes longer than asking whether there is one.
  const int earned = rules.double_mill_takes_two
                         ? standard_board.mills_through(stones, to)
                         : static_cast<int>(contains(standard_board.in_mills(stones), to));
  return std::min(earned, victims);
}

constexpr int fewest_taken(const Rules& rules, int most) {
  return rules.capture_optional ? 0 : most;
}

// Calls visit(the stones that are left) once for each way to take exactly so many of `stones`.
template <class Visit>
void for_each_remainder(const Rules& rules, Points stones, int taken, const Visit& visit) {
  if (taken == 0) return visit(stones);
  for (const Point first : Each(rules.takeable(stones))) {
    if (taken == 1) {
      visit(stones ^ only(first));
      continue;
    }
    for (const Point second : Each(rules.takeable(stones ^ only(first)))) {
      const Points both = only(first) | only(second);
      if (std::countr_zero(rules.takeable_first(stones, both)) == first) visit(stones ^ both);
    }
  }
}

}  // namespace merels
