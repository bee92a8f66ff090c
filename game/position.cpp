#include "game/position.hpp"

namespace merels {
namespace {

// Adds `move` once for each way to take up to `captures` of `victims`. A capture is dropped if no
// stone may be taken. The first capture can break a mill, and so expose its stones to the second.
void add_with_captures(const Rules& rules, Move move, Points victims, int captures,
                       std::vector<Move>& moves) {
  const Points firsts = rules.takeable(victims);
  if (firsts == 0 || rules.capture_optional) moves.push_back(move);
  for (const Point first : Each(firsts)) {
    const Points seconds = captures > 1 ? rules.takeable(victims ^ only(first)) : 0;
    if (seconds == 0 || rules.capture_optional) moves.push_back({move.from, move.to, only(first)});
    for (const Point second : Each(seconds)) {
      const bool listed_the_other_way = second < first && contains(firsts, second) &&
                                        contains(rules.takeable(victims ^ only(second)), first);
      if (!listed_the_other_way) moves.push_back({move.from, move.to, only(first) | only(second)});
    }
  }
}

}  // namespace

Position start_position(const Rules& rules) { return {.hands = rules.stones}; }

void legal_moves(const Rules& rules, const Position& position, std::vector<Move>& moves) {
  moves.clear();
  if (position.stones_left(position.turn) < fewest_stones) return;

  const Points own = position.stones[position.turn];
  const Points victims = position.stones[opponent(position.turn)];
  if (position.pending_captures > 0) {
    add_with_captures(rules, {}, victims, position.pending_captures, moves);
    return;
  }

  // A stone can close a mill only on these points, so most moves need no further test.
  const Points closing = rules.board().mill_points(own);
  for_each_landing(rules, own, position.hands[position.turn], empty_points(rules, position),
                   [&](Point from, Point to) {
                     if (!contains(closing, to)) return moves.push_back({from, to});
                     const int captures = captures_owed(rules, position, {from, to});
                     if (captures == 0) return moves.push_back({from, to});
                     add_with_captures(rules, {from, to}, victims, captures, moves);
                   });
}

std::vector<Move> legal_moves(const Rules& rules, const Position& position) {
  std::vector<Move> moves;
  // This is enough for most positions, and growing would take as long as the rest.
  moves.reserve(32);
  legal_moves(rules, position, moves);
  return moves;
}

}  // namespace merels
