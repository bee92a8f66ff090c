// Measures how many plies the first listed move gives away against dtw, in positions that are won
// or lost, with ties broken and without. Fails unless breaking them at least halves that loss in
// the placing phase.
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <stdexcept>

#include "db/query/open.hpp"
#include "db/query/tie_break.hpp"
#include "study/search/sample/self_play.hpp"
#include "tools/bench/sampling.hpp"

namespace merels {
namespace {

constexpr int careless_percent = 10;  // as in `merels sample --from play`

// The search for positions gives up after this many rounds, since small games are nearly all draws.
constexpr int most_rounds = 20;

Filter phase_filter(const Rules& rules, bool moving) {
  Filter filter;
  for (const Subspace& subspace : subspaces(rules)) {
    if (subspace.moving_phase() == moving) filter.subspaces.insert(subspace);
  }
  return filter;
}

bool is_open_and_decided(const Database& database, const Position& position) {
  return ending(database.rules(), position) == Ending::none &&
         database.value(position, Metric::outcome).outcome != Outcome::draw;
}

std::vector<Position> decided_positions(const Database& database, bool from_play, bool moving,
                                        std::size_t count) {
  const Filter filter = phase_filter(database.rules(), moving);
  UniformSampler uniform(database, filter, 1);
  SelfPlay self_play(database, filter, 1, careless_percent);
  std::vector<Position> positions;
  for (int round = 0; round < most_rounds && positions.size() < count; ++round) {
    if (from_play) {
      for (const Labelled& row : self_play.play_games(count / 20 + 1)) {
        positions.push_back(row.position);
      }
    } else {
      for (const Position& position : uniform.next(count / 4 + 1)) positions.push_back(position);
    }
    std::erase_if(positions, [&](const Position& position) {
      return !is_open_and_decided(database, position);
    });
  }
  if (positions.empty()) throw std::runtime_error("no position was found that is won or lost");
  positions.resize(std::min(positions.size(), count));
  return positions;
}

double microseconds_since(std::clock_t began) {
  return 1e6 * double(std::clock() - began) / CLOCKS_PER_SEC;
}

// Prints one row of results, and returns whether the loss was halved.
bool measure(const Database& database, const Database& exact, const char* what,
             const std::vector<Position>& positions) {
  double unbroken = 0;
  double broken = 0;
  double lookup_time = 0;
  std::vector<double> tie_times;
  for (const Position& position : positions) {
    const int best = exact.value(position).dtw.value();
    const auto given_away = [&](const Move& move) {
      return std::abs(exact.value(play(position, move)).dtw.value() + 1 - best);
    };
    std::clock_t began = std::clock();
    std::vector<RankedMove> moves = database.moves_by_value(position, Metric::dtc);
    lookup_time += microseconds_since(began);
    unbroken += given_away(moves.at(0).move);
    began = std::clock();
    break_ties(database.rules(), position, moves);
    tie_times.push_back(microseconds_since(began));
    broken += given_away(moves.at(0).move);
  }
  std::sort(tie_times.begin(), tie_times.end());
  const auto count = static_cast<double>(positions.size());
  fmt::print(
      "{:<20} {} positions; {:.2f} plies a move, and {:.2f} with ties broken; lookups: mean {:.0f} "
      "us; ties: "
      "median {:.0f} us, longest {:.0f} us\n",
      what, count, unbroken / count, broken / count, lookup_time / count,
      tie_times[tie_times.size() / 2], tie_times.back());
  std::fflush(stdout);
  return 2 * broken <= unbroken;
}

int run(const std::vector<std::string>& arguments) {
  constexpr std::size_t cache_bytes = std::size_t{1} << 30;
  const Database database(open_store(arguments[0]));
  const Database exact(open_store(arguments.at(1), cache_bytes));
  if (exact.detail() != Metric::dtw || exact.rules() != database.rules()) {
    throw std::runtime_error("the second database must have dtw, and the rules of the first");
  }
  const std::size_t count = std::max(1, arguments.size() > 2 ? std::stoi(arguments[2]) : 2000);
  const auto row = [&](const char* what, bool from_play, bool moving) {
    return measure(database, exact, what, decided_positions(exact, from_play, moving, count));
  };
  const bool uniform_halved = row("placing, uniform:", false, false);
  const bool played_halved = row("placing, from play:", true, false);
  row("moving, from play:", true, true);
  return uniform_halved && played_halved ? 0 : 1;
}

}  // namespace
}  // namespace merels

int main(int argc, char** argv) {
  return merels::run_benchmark({argv, argv + argc},
                               "bench_ties DATABASE DATABASE_WITH_DTW [POSITIONS]", merels::run);
}
