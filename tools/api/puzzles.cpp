// The functions of merels_study.h that make puzzles.
#include <optional>
#include <vector>

#include "tools/api/conditions.hpp"
#include "tools/api/storage.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): the name is C's
struct merels_puzzles {
  merels::PuzzleGenerator generator;
  merels_puzzle latest = {};
  merels::Storage storage = {};  // of that puzzle
};

namespace merels {
extern "C" {

MERELS_API merels_status merels_make_puzzles(const merels_database* database,
                                             const merels_puzzle_options* options,
                                             merels_puzzles** puzzles) {
  return guarded([&] {
    merels_puzzles*& result = required(puzzles, "the result");
    const PuzzleFilter filter = checked(options);
    result = new merels_puzzles{PuzzleGenerator(database_of(database), options->seed, filter)};
  });
}

MERELS_API merels_status merels_next_puzzle(merels_puzzles* puzzles, const merels_puzzle** puzzle) {
  return guarded([&] {
    merels_puzzles& source = required(puzzles, "the pointer to the puzzles");
    const merels_puzzle*& result = required(puzzle, "the result");
    const std::optional<Puzzle> found = source.generator.next();
    if (found) {
      const std::vector<Move>& moves = found->solution.moves;
      source.storage = Storage();
      source.latest = {to_c(found->position), to_c(outcome_of(found->kind)),
                       found->difficulty,     source.storage.keep_moves(moves),
                       moves.size(),          {}};
    }
    result = found ? &source.latest : nullptr;
  });
}

MERELS_API void merels_free_puzzles(merels_puzzles* puzzles) { delete puzzles; }

}  // extern "C"
}  // namespace merels
