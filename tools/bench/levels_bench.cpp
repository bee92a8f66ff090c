// Plays each level of the opponent against the one below it, and fails unless the higher level
// scores more in every match.
#include <cmath>
#include <ctime>

#include "db/query/open.hpp"
#include "study/play/opponent.hpp"
#include "study/search/sample/self_play.hpp"
#include "tools/bench/sampling.hpp"

namespace merels {
namespace {

// The games of the higher level, from 2 to 10. The slow levels play fewer, to keep the run short.
constexpr std::array<int, 9> games_by_level = {200, 200, 200, 200, 200, 150, 100, 60, 20};

struct Match {
  std::array<int, 3> results = {};   // for the higher level, by Outcome
  std::vector<double> milliseconds;  // the processor time of each of its moves
};

// The higher level plays White in every second game. A game's number is both players' seed.
Outcome play_game(const Database& database, int level, int number, Match& match) {
  const Colour higher = number % 2 == 0 ? white : black;
  Position position = start_position(database.rules());
  while (position.quiet_plies < self_play_limit) {
    const bool timed = position.turn == higher;
    const std::clock_t began = std::clock();
    const std::optional<Move> move =
        opponent_move(database, position, {timed ? level : level - 1, std::uint64_t(number)});
    if (!move) {
      const Outcome outcome = database.value(position).outcome;
      return timed ? outcome : opposite(outcome);
    }
    if (timed) match.milliseconds.push_back(1e3 * double(std::clock() - began) / CLOCKS_PER_SEC);
    position = play(position, *move);
  }
  return Outcome::draw;
}

int run(const std::vector<std::string>& arguments) {
  const Database database(open_store(arguments[0]));
  const int lowest = arguments.size() > 1 ? std::stoi(arguments[1]) : weakest_level + 1;
  const int highest = arguments.size() > 1 ? lowest : perfect_level;
  bool ordered = true;
  for (int level = lowest; level <= highest; ++level) {
    Match match;
    for (int game = 1; game <= games_by_level.at(level - weakest_level - 1); ++game) {
      ++match.results.at(static_cast<std::size_t>(play_game(database, level, game, match)));
    }
    const auto [losses, draws, wins] = match.results;
    std::vector<double>& times = match.milliseconds;
    std::sort(times.begin(), times.end());
    // If the levels were equal, wins less losses would have this standard deviation.
    const double deviation = std::sqrt(std::max(wins + losses, 1));
    fmt::print(
        "level {:2} against {}: {} wins, {} draws, {} losses ({:.1f} standard deviations); "
        "a move: median {:.2f} ms, longest {:.1f} ms\n",
        level, level - 1, wins, draws, losses, (wins - losses) / deviation,
        times.at(times.size() / 2), times.back());
    std::fflush(stdout);
    ordered = ordered && wins > losses;
  }
  return ordered ? 0 : 1;
}

}  // namespace
}  // namespace merels

int main(int argc, char** argv) {
  return merels::run_benchmark({argv, argv + argc}, "bench_levels DATABASE [LEVEL]", merels::run);
}
