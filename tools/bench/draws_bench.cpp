// Measures level 10 where its tables lack something: a no-progress limit, or all distances. Fails
// if anything that is said about the limit is contradicted by the limit's own database.
#include <stdexcept>

#include "db/query/open.hpp"
#include "study/play/opponent.hpp"
#include "study/search/sample/self_play.hpp"
#include "tools/bench/sampling.hpp"

namespace merels {
namespace {

constexpr int careless_percent = 10;  // as in `merels sample --from play`
constexpr std::size_t positions_wanted = 300;

Filter wins_in(const Rules& rules) {
  Filter filter = {.outcome = Outcome::win};
  for (const Subspace& subspace : subspaces(rules)) filter.subspaces.insert(subspace);
  return filter;
}

// The positions of a game resemble each other, so each game gives only a few.
std::vector<Position> wins_from_play(const Database& database) {
  SelfPlay self_play(database, wins_in(database.rules()), 1, careless_percent);
  const std::vector<Labelled> rows = self_play.play_games(positions_wanted);
  if (rows.empty()) throw std::runtime_error("no won position came up in play");
  RandomPositions random;
  std::vector<Position> positions(positions_wanted);
  for (Position& position : positions) position = rows[random.below(rows.size())].position;
  return positions;
}

// Wins that stand under the limit, but not after the move that is listed first without it.
std::vector<Position> traps(const Database& database, const Database& limited) {
  Filter filter = wins_in(database.rules());
  filter.subspaces = {{6, 5}, {6, 6}, {7, 6}};
  std::vector<Position> positions = UniformSampler(limited, filter, 1).next(200'000);
  std::erase_if(positions, [&](const Position& position) {
    const auto holds = [&](const RankedMove& ranked) {
      return limited.keeps(position, Outcome::win, ranked.move) == true;
    };
    return holds(database.moves_by_value(position).front()) ||
           holds(database.moves(position).front());
  });
  return positions;
}

// Returns whether every claim was true.
bool measure_limit(const Database& database, const Database& limited, const char* what,
                   const std::vector<Position>& positions) {
  int perfect = 0;
  int kept = 0;
  bool truthful = true;
  const Times times = time_each(positions.size(), [&](std::size_t i) {
    const Position& position = positions[i];
    DrawCheck check(database, {.limit = limited.rules().draw_after});
    const ChosenMove chosen = choose_move(check, {&position, 1}, {}).value();
    const bool keeps =
        limited.keeps(position, limited.value(position).outcome, chosen.move) == true;
    perfect += chosen.perfect ? 1 : 0;
    kept += keeps ? 1 : 0;
    truthful = truthful && (keeps || !chosen.perfect);
  });
  fmt::print("{}: {} positions; the value was kept in {}, and shown to be in {}\n", what,
             positions.size(), kept, perfect);
  print_times("  a move:", times);
  return truthful;
}

// The defender has distances. Both sides know the game's history, and play under GBGP's draw rules.
void measure_progress(const Database& database, const Database& outcomes, const char* what,
                      const std::vector<Position>& positions) {
  int finished = 0;
  for (const Position& start : positions) {
    std::vector<Position> game = {start};
    const DrawRules draws = {.limit = 100, .repetition = Repetition::every_position};
    for (;;) {
      DrawCheck check(game.back().turn == start.turn ? outcomes : database, draws, least_lookahead);
      const std::optional<ChosenMove> chosen = choose_move(check, game, {});
      if (!chosen) break;
      game.push_back(play(game.back(), chosen->move));
    }
    finished += draws.draw(database.rules(), game) == Draw::none ? 1 : 0;
  }
  fmt::print("on outcomes alone, {}: {} of {} games were won\n", what, finished, positions.size());
}

int run(const std::vector<std::string>& arguments) {
  const Database database(open_store(arguments[0]));
  const Database limited(open_store(arguments.at(1)));
  const Database outcomes(open_store(arguments.at(2)));
  const std::vector<Position> played = wins_from_play(database);
  const bool in_play = measure_limit(database, limited, "wins from play", played);
  const bool in_traps = measure_limit(database, limited, "traps", traps(database, limited));
  measure_progress(database, outcomes, "wins from play", played);
  Filter long_wins = wins_in(database.rules());
  std::erase_if(long_wins.subspaces,
                [](const Subspace& subspace) { return !subspace.moving_phase(); });
  long_wins.distance = {Metric::dtc, 15, longest_draw_limit};
  measure_progress(database, outcomes, "wins with a dtc of 15 or more",
                   UniformSampler(database, long_wins, 1).next(40));
  return in_play && in_traps ? 0 : 1;
}

}  // namespace
}  // namespace merels

int main(int argc, char** argv) {
  return merels::run_benchmark(
      {argv, argv + argc}, "bench_draws DATABASE DATABASE_WITH_LIMIT DATABASE_WITHOUT_DISTANCES",
      merels::run);
}
