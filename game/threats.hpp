// Mills that a side is about to close, or can force. None of this needs a database.
#pragma once

#include "game/position.hpp"

namespace merels {

// The points on which a side could close a mill, if it were to move.
constexpr Points closing_points(const Rules& rules, const Position& position, Colour side) {
  const Board& board = rules.board();
  const Points stones = position.stones[side];
  const Points open = board.mill_points(stones) & empty_points(rules, position);
  const int hand = position.hands[side];
  if (hand > 0 || rules.may_fly(count(stones), hand)) return open;
  Points closing = 0;
  for (const Point from : Each(stones & board.neighbours(open))) {
    closing |= board.mill_points(stones ^ only(from)) & open & board.neighbours_of(from);
  }
  return closing;
}

// The same, but none unless such a mill would take a stone.
constexpr Points threats(const Rules& rules, const Position& position, Colour side) {
  const Points closing = closing_points(rules, position, side);
  return closing != 0 && rules.takeable(position.stones[opponent(side)]) != 0 ? closing : 0;
}

// Whether the side to move has a move, and whatever it plays, the other side takes a stone within
// so many moves of its own. A true answer is certain. To be quick, a side that may go to any point
// tries only moves that threaten.
bool cannot_stop_mill(const Rules& rules, const Position& position, int moves);

}  // namespace merels
