#include "game/threats.hpp"

#include <algorithm>

#include "game/draw_rules.hpp"

namespace merels {
namespace {

bool is_over(const Rules& rules, const Position& position) {
  return ending(rules, position) != Ending::none || drawn_by_limit(rules, position);
}

bool can_force_mill(const Rules& rules, const Position& position, int moves) {
  if (is_over(rules, position)) return false;
  const Colour side = position.turn;
  if (threats(rules, position, side) != 0) return true;
  if (moves == 1) return false;
  const int hand = position.hands[side];
  const bool goes_anywhere = hand > 0 || rules.may_fly(count(position.stones[side]), hand);
  return std::ranges::any_of(legal_moves(rules, position), [&](const Move& move) {
    const Position next = play(position, move);
    if (goes_anywhere && threats(rules, next, side) == 0) return false;
    return cannot_stop_mill(rules, next, moves - 1);
  });
}

}  // namespace

bool cannot_stop_mill(const Rules& rules, const Position& position, int moves) {
  if (is_over(rules, position)) return false;
  std::vector<Move> replies = legal_moves(rules, position);
  // A block or a capture is the likeliest defence, and one defence ends the search.
  const Points threatened = threats(rules, position, opponent(position.turn));
  std::partition(replies.begin(), replies.end(), [&](const Move& reply) {
    return reply.taken != 0 || (reply.to != no_point && contains(threatened, reply.to));
  });
  return std::ranges::all_of(replies, [&](const Move& reply) {
    return can_force_mill(rules, play(position, reply), moves);
  });
}

}  // namespace merels
