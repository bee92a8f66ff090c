#include "db/query/pressure.hpp"

#include <algorithm>

namespace merels {
namespace {

bool can_take(const Rules& rules, const Position& position) {
  const std::vector<Move> moves = legal_moves(rules, position);
  return std::any_of(moves.begin(), moves.end(), [](const Move& move) { return move.taken != 0; });
}

// The stones that a move gains, less one if the reply can take a stone.
int gain_at_a_glance(const Rules& rules, const Position& position, const Move& move) {
  return count(move.taken) - (can_take(rules, play(position, move)) ? 1 : 0);
}

// How likely the mover is to go wrong: the share of the tempting moves that lose, and to a lesser
// degree that of all moves.
double risk(const Database& database, const Position& position) {
  std::vector<std::pair<int, bool>> replies;  // the gain, and whether it loses
  for (const Move& reply : legal_moves(database.rules(), position)) {
    const Outcome next = database.try_value(play(position, reply), Metric::outcome).outcome;
    replies.emplace_back(gain_at_a_glance(database.rules(), position, reply), next == Outcome::win);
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
  return losing_share(most->first) + 0.3 * losing_share(least->first);
}

// Being ahead in stones and in room keeps up the risk for the plies to come.
double pressure_on(const Database& database, const Position& position) {
  const Rules& rules = database.rules();
  const Colour other = position.turn;
  const Colour own = opponent(other);
  const auto room = [&](Colour side) {
    return count(rules.board().neighbours(position.stones[side]) & position.empty());
  };
  const int lead =
      position.stones_left(own) - position.stones_left(other) - (can_take(rules, position) ? 1 : 0);
  return risk(database, position) + 0.1 * lead + 0.02 * (room(own) - room(other));
}

}  // namespace

void sort_by_pressure(const Database& database, const Position& position,
                      std::vector<RankedMove>& moves) {
  const auto draws = [](const RankedMove& move) { return move.value.outcome == Outcome::draw; };
  auto place = std::find_if(moves.begin(), moves.end(), draws);
  std::vector<std::pair<double, RankedMove>> drawing;
  for (auto move = place; move != moves.end() && draws(*move); ++move) {
    drawing.emplace_back(pressure_on(database, play(position, move->move)), *move);
  }
  std::stable_sort(drawing.begin(), drawing.end(),
                   [](const auto& a, const auto& b) { return a.first > b.first; });
  for (const auto& [pressure, move] : drawing) *place++ = move;
}

}  // namespace merels
