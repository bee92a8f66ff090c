#include "db/query/pressure.hpp"

#include <algorithm>
#include <cstdint>
#include <map>
#include <span>
#include <utility>

#include "db/index/symmetry.hpp"
#include "db/system/not_ready.hpp"

namespace merels {
namespace {

// The weights of the terms of the score, where the share of tempting replies that lose has
// weight 1. Larger weights favour a lasting advantage over an immediate trap. They are estimates,
// and docs/performance.md has the results of playing with them.
constexpr double any_reply_weight = 0.3;
constexpr double stone_weight = 0.1;
constexpr double room_weight = 0.02;

bool can_take(const Rules& rules, const Position& position) {
  const std::vector<Move> moves = legal_moves(rules, position);
  return std::any_of(moves.begin(), moves.end(), [](const Move& move) { return move.taken != 0; });
}

// The stones that a move gains, less one if the reply can take a stone.
int immediate_gain(const Rules& rules, const Position& position, const Move& move) {
  return count(move.taken) - (can_take(rules, play(position, move)) ? 1 : 0);
}

// How likely the mover is to go wrong: the share of the tempting moves that lose, and to a lesser
// degree that of all moves. The tempting moves are those with the highest immediate gain.
Pressure risk(const Database& database, const Position& position) {
  if (drawn_by_limit(database.rules(), position)) return {};
  std::vector<std::pair<int, bool>> replies;  // the gain, and whether it loses
  attempt_each(legal_moves(database.rules(), position), [&](const Move& reply) {
    const bool loses = database.keeps(position, Outcome::draw, reply) == false;
    replies.emplace_back(immediate_gain(database.rules(), position, reply), loses);
  });
  if (replies.empty()) return {};
  const auto losing_share = [&](int least_gain) {
    double considered = 0;
    double losing = 0;
    for (const auto& [gain, loses] : replies) {
      considered += gain >= least_gain ? 1 : 0;
      losing += gain >= least_gain && loses ? 1 : 0;
    }
    return losing / considered;
  };
  const auto [least, most] = std::minmax_element(replies.begin(), replies.end());
  return {losing_share(most->first) + any_reply_weight * losing_share(least->first),
          static_cast<int>(replies.size()),
          static_cast<int>(std::count_if(replies.begin(), replies.end(),
                                         [](const auto& reply) { return reply.second; }))};
}

// The pressure on the side to move. Besides its risk now, this counts the other side's lead in
// stones and in room to move, which keeps the risk high in later plies.
Pressure pressure_on(const Database& database, const Position& position) {
  const Rules& rules = database.rules();
  const Colour other = position.turn;
  const Colour own = opponent(other);
  const auto room = [&](Colour side) {
    return count(rules.board().neighbours(position.stones[side]) & position.empty());
  };
  const int lead =
      position.stones_left(own) - position.stones_left(other) - (can_take(rules, position) ? 1 : 0);
  Pressure pressure = risk(database, position);
  pressure.score = pressure.score + stone_weight * lead + room_weight * (room(own) - room(other));
  return pressure;
}

}  // namespace

void sort_by_pressure(const Database& database, const Position& position,
                      std::vector<RankedMove>& moves) {
  const auto draws = [](const RankedMove& move) { return move.value.outcome == Outcome::draw; };
  const auto first = std::find_if(moves.begin(), moves.end(), draws);
  const auto last = std::find_if_not(first, moves.end(), draws);
  std::map<std::uint64_t, Pressure> by_class;  // Mirror images need their lookups only once.
  attempt_each(std::span(first, last), [&](RankedMove& move) {
    const Position next = play(position, move.move);
    const auto [known, is_new] = by_class.try_emplace(symmetry_key(next));
    if (is_new) known->second = pressure_on(database, next);
    move.pressure = known->second;
  });
  std::stable_sort(first, last, [](const RankedMove& a, const RankedMove& b) {
    return a.pressure->score > b.pressure->score;
  });
}

}  // namespace merels
