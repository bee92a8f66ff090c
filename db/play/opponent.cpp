#include "db/play/opponent.hpp"

#include <algorithm>
#include <random>
#include <string>

#include "db/index/symmetry.hpp"
#include "db/play/search.hpp"
#include "game/error.hpp"

namespace merels {
namespace {

std::vector<Move> perfect_moves(const Database& database, const Position& position) {
  const std::vector<RankedMove> ranked = database.moves(position, Order::pressure);
  const Value& best = ranked.front().value;
  if (!database.best_is_certain(position, best.outcome, ranked.back().value.outcome)) {
    throw MissingTableError(database.missing_table(position));
  }
  std::vector<Move> moves;
  for (const RankedMove& move : ranked) {
    if (move.value == best) moves.push_back(move.move);
  }
  return moves;
}

}  // namespace

std::optional<Move> opponent_move(const Database& database, const Position& position,
                                  const Opponent& player) {
  if (player.level < weakest_level || player.level > perfect_level) {
    throw Error(Fault::bad_input, "the level must be 1 to 10, not " + std::to_string(player.level));
  }
  const Rules& rules = database.rules();
  const std::vector<Move> legal = legal_moves(rules, position);
  if (legal.empty() || drawn_by_limit(rules, position)) return std::nullopt;
  const std::vector<Move> best =
      player.level == perfect_level
          ? perfect_moves(database, position)
          : Search(rules).best_moves(position, legal, (player.level + 1) / 2);
  if (player.level == perfect_level && player.seed == 0) return best.front();
  return best[std::mt19937_64(player.seed ^ symmetry_key(position))() % best.size()];
}

}  // namespace merels
