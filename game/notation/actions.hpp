// OpenSpiel's actions. One under 24 is the point where a stone is placed or taken, counted in rows
// from the top, and any other is 24 + 24 * origin + target. So a ply that takes a stone is two
// actions, with a pending capture between them.
#pragma once

#include <array>

#include "game/notation/position_format.hpp"
#include "game/position.hpp"

namespace merels {

inline constexpr int action_count = ring_point_count + ring_point_count * ring_point_count;

// The points of an action, in a move that takes nothing.
constexpr Move points_of_action(int action) {
  const Point target{rows_from_top.at(action % ring_point_count)};
  if (action < ring_point_count) return {no_point, target};
  return {Point{rows_from_top.at(action / ring_point_count - 1)}, target};
}

constexpr int action_of(Point from, Point to) {
  constexpr auto numbers = [] {
    std::array<int, ring_point_count> by_point = {};
    for (int number = 0; number < ring_point_count; ++number)
      by_point[rows_from_top[number]] = number;
    return by_point;
  }();
  return (from == no_point ? 0 : ring_point_count * (1 + numbers[from])) + numbers[to];
}

// Throws unless every move of these rules is made of actions. None names the centre or declines.
void check_actions_fit(const Rules& rules);

// Calls visit(action) for each action that a legal move can begin with. Only two pending captures
// can give a choice.
template <class Visit>
void for_each_first_action(const Rules& rules, const Position& position, const Move& move,
                           const Visit& visit) {
  if (move.to != no_point) return visit(action_of(move.from, move.to));
  const Points victims = position.stones[opponent(position.turn)];
  for (const Point point : Each(rules.takeable_first(victims, move.taken))) {
    visit(action_of(no_point, point));
  }
}

// The position after an action. Throws a bad-input Error if it is not legal.
Position play_action(const Rules& rules, const Position& position, int action);

}  // namespace merels
