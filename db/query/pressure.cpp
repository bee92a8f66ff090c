#include "db/query/pressure.hpp"

#include <algorithm>
#include <utility>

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
double risk(const Database& database, const Position& position) {
  std::vector<std::pair<int, bool>> replies;  // the gain, and whether it loses
  for (const Move& reply : legal_moves(database.rules(), position)) {
    const Outcome next = database.try_value(play(position, reply), Metric::outcome).outcome;
    replies.emplace_back(immediate_gain(database.rules(), position, reply), next == Outcome::win);
  }
  if (replies.empty()) return 0;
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
  return losing_share(most->first) + any_reply_weight * losing_share(least->first);
}

// The pressure on the side to move. Besides its risk now, this counts the other side's lead in
// stones and in room to move, which keeps the risk high in later plies.
double pressure_on(const Database& database, const Position& position) {
  const Rules& rules = database.rules();
  const Colour other = position.turn;
  const Colour own = opponent(other);
  const auto room = [&](Colour side) {
    return count(rules.board().neighbours(position.stones[side]) & position.empty());
  };
  const int lead =
      position.stones_left(own) - position.stones_left(other) - (can_take(rules, position) ? 1 : 0);
  return risk(database, position) + stone_weight * lead + room_weight * (room(own) - room(other));
}

}  // namespace

void sort_by_pressure(const Database& database, const Position& position,
                      std::vector<RankedMove>& moves) {
  const auto draws = [](const RankedMove& move) { return move.value.outcome == Outcome::draw; };
  auto next = std::find_if(moves.begin(), moves.end(), draws);
  std::vector<std::pair<double, RankedMove>> drawing;
  for (auto move = next; move != moves.end() && draws(*move); ++move) {
    drawing.emplace_back(pressure_on(database, play(position, move->move)), *move);
  }
  std::stable_sort(drawing.begin(), drawing.end(),
                   [](const auto& a, const auto& b) { return a.first > b.first; });
  for (const auto& [pressure, move] : drawing) *next++ = move;
}

}  // namespace merels
