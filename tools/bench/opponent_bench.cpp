// Plays the database against an alpha-beta search. Among the moves that draw, the database chooses
// at random in one match, and by pressure in another.
#include <atomic>

#include "db/query/open.hpp"
#include "game/search.hpp"
#include "system/machine/threads.hpp"
#include "tools/bench/sampling.hpp"

namespace merels {
namespace {

constexpr int games = 200;
// A drawn game is stopped after this many plies without progress.
constexpr int drawing_plies = 100;

Move database_move(const Database& database, const Position& position, Order order,
                   RandomPositions& random) {
  const std::vector<RankedMove> moves = database.moves(position, order, Metric::dtc);
  const auto draws = std::count_if(moves.begin(), moves.end(), [](const RankedMove& move) {
    return move.value.outcome == Outcome::draw;
  });
  const bool free_choice = order == Order::plain && moves.front().value.outcome == Outcome::draw;
  return moves[free_choice ? random.below(draws) : 0].move;
}

Move search_move(Search& search, const Rules& rules, const Position& position, int depth,
                 RandomPositions& random) {
  const std::vector<Move> best = search.best_moves(position, legal_moves(rules, position), depth);
  return best[random.below(best.size())];
}

// Returns the outcome for the database, which plays White in every second game. The first two plies
// are random but keep the value, so that the games differ. A won game is played to its end.
Outcome play_game(const Database& database, Order order, int depth, int number) {
  const Rules& rules = database.rules();
  const Colour own = number % 2 == 0 ? white : black;
  RandomPositions random(number);
  Search search(rules);
  Position position = start_position(rules);
  for (int ply = 0; ending(rules, position) == Ending::none; ++ply) {
    if (position.quiet_plies >= drawing_plies &&
        database.value(position).outcome == Outcome::draw) {
      return Outcome::draw;
    }
    position = play(position, ply < 2 ? database_move(database, position, Order::plain, random)
                              : position.turn == own
                                  ? database_move(database, position, order, random)
                                  : search_move(search, rules, position, depth, random));
  }
  const Outcome outcome = database.value(position).outcome;
  return position.turn == own ? outcome : opposite(outcome);
}

int run(const std::vector<std::string>& arguments) {
  const Database database(open_store(arguments[0], std::size_t{2} << 30));
  if (database.detail() == Metric::outcome) throw std::runtime_error("this needs distances");
  std::vector<int> depths = {5, 6};
  if (arguments.size() > 1) depths = {std::stoi(arguments[1])};
  int losses = 0;
  for (const int depth : depths) {
    for (const Order order : {Order::plain, Order::pressure}) {
      std::array<std::atomic<int>, 3> results = {};  // by Outcome
      parallel_for(games, 0, [&](std::size_t game, int /*thread*/) {
        ++results.at(
            static_cast<std::size_t>(play_game(database, order, depth, static_cast<int>(game))));
      });
      fmt::print("depth {}, {:<11} {} wins, {} draws, {} losses\n", depth,
                 order == Order::plain ? "at random:" : "pressure:", results[2].load(),
                 results[1].load(), results[0].load());
      losses += results[0];
    }
  }
  return losses == 0 ? 0 : 1;
}

}  // namespace
}  // namespace merels

int main(int argc, char** argv) {
  return merels::run_benchmark({argv, argv + argc}, "bench_opponent DATABASE [DEPTH]", merels::run);
}
