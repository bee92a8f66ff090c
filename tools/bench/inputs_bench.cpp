// Prints seeded input for timing the program itself: game records, or rows for `probe --batch`.
#include "db/query/open.hpp"
#include "game/notation/notation.hpp"
#include "game/search.hpp"
#include "tools/bench/sampling.hpp"

namespace merels {
namespace {

// Prints a game of at most 100 plies between weak players, who make one move in five at random.
void print_game(const Rules& rules, RandomPositions& random) {
  Search search(rules);
  Position position = start_position(rules);
  for (int ply = 0; ply < 100 && ending(rules, position) == Ending::none; ++ply) {
    std::vector<Move> moves = legal_moves(rules, position);
    if (random.below(5) != 0) moves = search.best_moves(position, moves, 2);
    const Move move = moves[random.below(moves.size())];
    fmt::print("{}{} ", ply % 2 == 0 ? fmt::format("{}. ", ply / 2 + 1) : "",
               move_name(rules, position, move));
    position = play(position, move);
  }
  fmt::print("*\n");
}

int run(const std::vector<std::string>& arguments) {
  const std::shared_ptr<const Store> store = open_store(arguments[0]);
  const Rules rules = store->rules().value();
  const bool games = arguments.at(1) == "games";
  UniformSampler sampler = sampler_for(Database(store));
  RandomPositions random;
  if (!games) fmt::print("position\n");
  for (long left = std::stol(arguments.at(2)); left > 0; --left) {
    if (games) {
      print_game(rules, random);
    } else {
      fmt::print("{}\n", fen(rules, sampler.next(1).front()));
    }
  }
  return 0;
}

}  // namespace
}  // namespace merels

int main(int argc, char** argv) {
  return merels::run_benchmark({argv, argv + argc}, "bench_inputs DATABASE games|rows COUNT",
                               merels::run);
}
