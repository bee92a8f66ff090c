#include "study/play/opponent.hpp"

#include <algorithm>
#include <array>
#include <random>
#include <string>
#include <utility>
#include <vector>

#include "db/index/symmetry.hpp"
#include "db/query/tie_break.hpp"
#include "game/search.hpp"
#include "study/play/progress.hpp"
#include "system/error.hpp"
#include "system/require.hpp"

namespace merels {
namespace {

// How far a level looks ahead. Where there are many moves, as in the opening or when stones fly,
// the limit on the nodes makes it look less far. Unlike a clock, it gives the same move everywhere.
struct SearchLevel {
  int depth = 0;
  std::uint64_t node_limit = 0;
  Evaluation evaluation = Evaluation::stones_and_slides;
};

// Levels 1 to 9. The steps are wide enough for bench_levels to tell each level from the next, and
// the last limit keeps a move within about 70 ms.
constexpr std::array<SearchLevel, perfect_level - weakest_level> search_levels = {{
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

// A search or a line takes milliseconds, so only the most promising moves get one.
constexpr std::size_t most_moves_examined = 4;

// With more stones, the longest search takes about a second and seldom settles anything.
constexpr int most_stones_for_long_search = 13;

void check_level(int level) {
  if (level < weakest_level || level > perfect_level) {
    refuse("the level must be 1 to 10, not " + std::to_string(level));
  }
}

// The numbers depend on the no-progress count too, so that a player does not go round in circles
// where it has other moves that are as good. mt19937_64 gives the same numbers on every platform.
std::mt19937_64 seeded_numbers(const Rules& rules, const Position& position, std::uint64_t seed) {
  return std::mt19937_64(seed ^ symmetry_key(rules.board(), position) ^
                         std::uint64_t(position.quiet_plies) << 48);
}

Move seeded_choice(const Rules& rules, const Position& position, const std::vector<Move>& moves,
                   std::uint64_t seed) {
  return moves[seeded_numbers(rules, position, seed)() % moves.size()];
}

Move searched_move(const Rules& rules, const Position& position, const std::vector<Move>& moves,
                   const Opponent& player) {
  const SearchLevel& level = search_levels.at(player.level - weakest_level);
  Search search(rules, level.evaluation);
  return seeded_choice(rules, position,
                       search.best_moves_within(position, moves, level.depth, level.node_limit),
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

// The moves with the best outcome in the tables. The seed's choice comes first, and the others
// follow by dtc, since that is what a limit counts.
std::vector<RankedMove> best_in_tables(const Rules& rules, const Position& position,
                                       std::span<const RankedMove> moves, std::uint64_t seed) {
  const Outcome outcome = moves.front().value.outcome;
  const Move first =
      seed == 0 ? moves.front().move
                : seeded_choice(rules, position, equally_good(rules, position, moves), seed);
  std::vector<RankedMove> best(moves.begin(), moves.end());
  std::erase_if(best, [&](const RankedMove& move) { return move.value.outcome != outcome; });
  std::ranges::stable_sort(best, {}, [&](const RankedMove& move) {
    const int dtc = move.value.dtc.value_or(longest_draw_limit);
    return std::pair(move.move != first, outcome == Outcome::win ? dtc : -dtc);
  });
  return best;
}

std::span<const RankedMove> first_few(const std::vector<RankedMove>& moves) {
  return std::span(moves).first(std::min(moves.size(), most_moves_examined));
}

// The first of the most promising moves whose line does, or does not, fit the draw rules. If there
// is none, it is the first move.
Move first_by_line(DrawCheck& check, History game, const std::vector<RankedMove>& moves,
                   bool fits) {
  for (const RankedMove& ranked : first_few(moves)) {
    if (check.line_fits(game, ranked.move) == fits) return ranked.move;
  }
  return moves.front().move;
}

void drop_fallen(DrawCheck& check, History game, std::vector<RankedMove>& wins) {
  std::erase_if(wins, [&](const RankedMove& win) {
    return check.check(game, win, least_lookahead).stands == false;
  });
}

// Searches for a win that stands, and drops those that turn out to fall.
std::optional<Move> standing_win(DrawCheck& check, History game, std::vector<RankedMove>& wins) {
  const int stones = game.back().stones_left(white) + game.back().stones_left(black);
  for (const int lookahead : {usual_lookahead, longest_lookahead}) {
    if (lookahead == longest_lookahead && stones > most_stones_for_long_search) break;
    for (const RankedMove& win : first_few(wins)) {
      if (check.check(game, win, lookahead).stands == true) return win.move;
    }
    drop_fallen(check, game, wins);
  }
  return std::nullopt;
}

// Prefers a win that is shown to stand, and then one whose line fits the draw rules. If all of them
// fall, no move does better than the first.
ChosenMove choose_win(DrawCheck& check, History game, std::vector<RankedMove> wins,
                      std::uint64_t seed) {
  const RankedMove first = wins.front();
  if (check.check(game, first, least_lookahead).stands == true && first.value.dtc) {
    return {first.move, true};
  }
  drop_fallen(check, game, wins);
  if (wins.empty()) return {first.move, true};
  const RankedMove& best = wins.front();
  if (!best.value.dtc && !best.ends_game && !best.move.makes_progress()) {
    const Database& database = check.database();
    return {progressing_move(database, game, wins,
                             seeded_numbers(database.rules(), game.back(), seed))};
  }
  if (const std::optional<Move> move = standing_win(check, game, wins)) return {*move, true};
  if (wins.empty()) return {first.move, true};
  return {first_by_line(check, game, wins, true)};
}

// Prefers a loss that the draw rules are shown to save, and then one whose line they save.
ChosenMove choose_defence(DrawCheck& check, History game, const std::vector<RankedMove>& losses) {
  std::vector<RankedMove> hopeful;
  for (const RankedMove& loss : losses) {
    const int lookahead = hopeful.size() < most_moves_examined ? usual_lookahead : least_lookahead;
    const std::optional<bool> stands = check.check(game, loss, lookahead).stands;
    if (stands == false) return {loss.move, true};
    if (!stands) hopeful.push_back(loss);
  }
  if (hopeful.empty()) return {losses.front().move, true};
  return {first_by_line(check, game, hopeful, false)};
}

ChosenMove best_move(DrawCheck& check, History game, std::span<const RankedMove> moves,
                     std::uint64_t seed) {
  const Database& database = check.database();
  const std::vector<RankedMove> best = best_in_tables(database.rules(), game.back(), moves, seed);
  const Outcome outcome = best.front().value.outcome;
  ChosenMove chosen = {best.front().move, true};
  if (outcome == Outcome::win) chosen = choose_win(check, game, best, seed);
  if (outcome == Outcome::loss) chosen = choose_defence(check, game, best);
  // Without distances a won game may never be finished, so not even a drawing move is perfect play.
  if (database.detail() == Metric::outcome) chosen.perfect = false;
  return chosen;
}

}  // namespace

std::optional<ChosenMove> choose_move(DrawCheck& check, History game, const Opponent& player) {
  check_level(player.level);
  const Database& database = check.database();
  const Rules& rules = database.rules();
  const Position& position = game.back();
  const std::vector<Move> legal = legal_moves(rules, position);
  if (legal.empty() || check.draws().draw(rules, game) != Draw::none) return std::nullopt;
  if (player.level < perfect_level) return {{searched_move(rules, position, legal, player)}};

  const std::vector<RankedMove> moves = database.moves(position, Order::pressure);
  if (!database.best_is_certain(position, moves.front().value.outcome,
                                moves.back().value.outcome)) {
    throw MissingTableError(database.missing_table(position));
  }
  return best_move(check, game, moves, player.seed);
}

ChosenMove choose_among(DrawCheck& check, History game, std::span<const RankedMove> moves,
                        const Opponent& player) {
  MERELS_REQUIRE(!moves.empty());
  check_level(player.level);
  if (player.level == perfect_level) return best_move(check, game, moves, player.seed);
  // The search gets the moves in the order of legal_moves(), so a ranking cannot influence it.
  const Rules& rules = check.database().rules();
  std::vector<Move> allowed = legal_moves(rules, game.back());
  std::erase_if(allowed, [&](const Move& move) {
    return std::none_of(moves.begin(), moves.end(),
                        [&](const RankedMove& ranked) { return ranked.move == move; });
  });
  return {searched_move(rules, game.back(), allowed, player)};
}

std::optional<Move> opponent_move(const Database& database, const Position& position,
                                  const Opponent& player) {
  DrawCheck check(database, {});
  const std::optional<ChosenMove> chosen = choose_move(check, {&position, 1}, player);
  return chosen ? std::optional(chosen->move) : std::nullopt;
}

}  // namespace merels
