// Takes moves back: the plain un-move generator. The solver has a tuned one of its own.
#pragma once

#include "game/position.hpp"

namespace merels {

// Which moves to take back. All moves of one kind into a position start from the same subspace.
struct MoveKind {
  bool placement = false;  // Otherwise it is a slide or a flight.
  int captures = 0;
};

// Calls visit(subset) for each way to add `size` of `points` to `chosen`.
template <class Visit>
void for_each_subset(Points points, int size, const Visit& visit, Points chosen = 0) {
  if (size == 0) return visit(chosen);
  for (const Point point : Each(points)) {
    points ^= only(point);
    for_each_subset(points, size - 1, visit, chosen | only(point));
  }
}

// Calls visit(before, move) once for each move of this kind that leads to `after`. The rules must
// allow the kind with these hands. `before` has a no-progress count of 0.
//
// The moves are pseudo-legal. Each goes where the stone may go, and captures only if it closes a
// mill, but it may take a protected stone, or not as many stones as it must.
template <class Visit>
void for_each_unmove(const Rules& rules, const Position& after, MoveKind kind, const Visit& visit) {
  const Colour mover = opponent(after.turn);
  const Points own = after.stones[mover];
  const bool flew = rules.may_fly(count(own), after.hands[mover]);
  const Points empty = empty_points(rules, after);
  Position before = {.hands = after.hands, .turn = mover};
  if (kind.placement) ++before.hands[mover];

  const auto take_back = [&](Point from, Point to) {
    const Points origin = from == no_point ? 0 : only(from);
    for_each_subset(empty ^ origin, kind.captures, [&](Points taken) {
      before.stones[mover] = own ^ only(to) ^ origin;
      before.stones[after.turn] = after.stones[after.turn] | taken;
      visit(before, Move{from, to, taken});
    });
  };
  for (const Point to : Each(kind.captures > 0 ? rules.board().in_mills(own) : own)) {
    if (kind.placement) {
      take_back(no_point, to);
      continue;
    }
    const Points origins = flew ? empty : rules.board().neighbours_of(to);
    for (const Point from : Each(origins & empty)) take_back(from, to);
  }
}

}  // namespace merels
