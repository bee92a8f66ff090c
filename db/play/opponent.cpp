#include "db/play/opponent.hpp"

#include <algorithm>
#include <array>
#include <random>
#include <string>
#include <vector>

#include "db/index/symmetry.hpp"
#include "db/query/tie_break.hpp"
#include "game/error.hpp"
#include "game/require.hpp"
#include "game/search.hpp"

namespace merels {
namespace {

// How far a level looks ahead. Where there are many moves, as in the opening or when stones fly,
// the limit on the nodes makes it look less far. Unlike a clock, it gives the same move everywhere.
struct LookAhead {
  int depth = 0;
  std::uint64_t node_limit = 0;
  Evaluation evaluation = Evaluation::stones_and_slides;
};

// Levels 1 to 9. The steps are wide enough for bench_levels to tell each level from the next, and
// the last limit keeps a move within about 70 ms.
constexpr std::array<LookAhead, perfect_level - weakest_level> look_aheads = {{
    {1, 10'000},
    {2, 10'000, Evaluation::stones},
    {2, 10'000},
    {3, 10'000},
    {4, 10'000},
    {5, 15'000},
    {6, 30'000},
    {7, 75'000},
    {12, 300'000},
}};

// With a seed, level 10 counts a move as equally good if it is this close to the first in pressure,
// or in the score that breaks ties, where a slide counts 6. Wider margins give more variety but
// less testing play. Both are estimates.
constexpr double pressure_margin = 0.1;
constexpr int tie_break_margin = 6;

void check_level(int level) {
  if (level < weakest_level || level > perfect_level) {
    throw Error(Fault::bad_input, "the level must be 1 to 10, not " + std::to_string(level));
  }
}

// The choice depends on the no-progress count too, so that a player does not go round in circles
// where it has other moves that are as good. mt19937_64 gives the same numbers on every platform.
Move seeded_choice(const Position& position, const std::vector<Move>& moves, std::uint64_t seed) {
  std::mt19937_64 random(seed ^ symmetry_key(position) ^ std::uint64_t(position.quiet_plies) << 48);
  return moves[random() % moves.size()];
}

Move searched_move(const Rules& rules, const Position& position, const std::vector<Move>& moves,
                   const Opponent& player) {
  const LookAhead& look = look_aheads.at(player.level - weakest_level);
  Search search(rules, look.evaluation);
  return seeded_choice(position,
                       search.best_moves_within(position, moves, look.depth, look.node_limit),
                       player.seed);
}

// The first of the ranked moves, and those after it that are as good.
std::vector<Move> equally_good(const Rules& rules, const Position& position,
                               std::span<const RankedMove> moves) {
  const RankedMove& first = moves.front();
  const auto score = [&](const RankedMove& move) {
    return length_is_unknown(move) ? tie_break_score(rules, position, move.move) : 0;
  };
  const int first_score = score(first);
  std::vector<Move> equal;
  for (const RankedMove& move : moves) {
    if (!ties_with(first, move)) break;
    if (move.pressure && first.pressure->score - move.pressure->score > pressure_margin) break;
    if (first_score - score(move) > tie_break_margin) break;
    equal.push_back(move.move);
  }
  return equal;
}

}  // namespace

std::optional<Move> opponent_move(const Database& database, const Position& position,
                                  const Opponent& player) {
  check_level(player.level);
  const Rules& rules = database.rules();
  const std::vector<Move> legal = legal_moves(rules, position);
  if (legal.empty() || drawn_by_limit(rules, position)) return std::nullopt;
  if (player.level < perfect_level) return searched_move(rules, position, legal, player);

  const std::vector<RankedMove> moves = database.moves(position, Order::pressure);
  if (!database.best_is_certain(position, moves.front().value.outcome,
                                moves.back().value.outcome)) {
    throw MissingTableError(database.missing_table(position));
  }
  return opponent_move_among(rules, position, moves, player);
}

Move opponent_move_among(const Rules& rules, const Position& position,
                         std::span<const RankedMove> moves, const Opponent& player) {
  MERELS_REQUIRE(!moves.empty());
  check_level(player.level);
  if (player.level == perfect_level) {
    if (player.seed == 0) return moves.front().move;
    return seeded_choice(position, equally_good(rules, position, moves), player.seed);
  }
  // The search gets the moves in the order of legal_moves(), so a ranking cannot influence it.
  std::vector<Move> allowed = legal_moves(rules, position);
  std::erase_if(allowed, [&](const Move& move) {
    return std::none_of(moves.begin(), moves.end(),
                        [&](const RankedMove& ranked) { return ranked.move == move; });
  });
  return searched_move(rules, position, allowed, player);
}

}  // namespace merels
