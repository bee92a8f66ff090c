// A database with dtc is enough to win every won game.
#include <algorithm>
#include <cstdlib>

#include "db/query/database.hpp"
#include "game/notation/notation.hpp"
#include "solver/solve.hpp"
#include "study/search/sample/random_positions.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/files.hpp"

namespace merels {
namespace {

// The winner plays the first move that is listed. Each ply must bring the next capture nearer.
void check_win_is_won(const Database& database, Position position,
                      RandomPositions* random_defence) {
  const Rules& rules = database.rules();
  const Colour winner = position.turn;
  INFO(fen(rules, position));
  while (ending(rules, position) == Ending::none) {
    const std::vector<RankedMove> moves = database.moves(position, Metric::dtc);
    const bool at_random = position.turn != winner && random_defence != nullptr;
    const Move move = moves[at_random ? random_defence->below(moves.size()) : 0].move;
    const Position next = play(position, move);
    const std::optional<int> dtc = database.value(next, Metric::dtc).dtc;
    REQUIRE((dtc && (move.makes_progress() || dtc < database.value(position, Metric::dtc).dtc)));
    position = next;
  }
  REQUIRE(ending(rules, position) != Ending::full_board);
  REQUIRE(position.turn != winner);
}

void check_perfect_play(const Database& database, int games) {
  const std::vector<Subspace> all = subspaces(database.rules());
  const auto moving = std::count_if(all.begin(), all.end(), std::mem_fn(&Subspace::moving_phase));
  RandomPositions random;
  for (int game = 0; game < games;) {
    // Every other game begins in the moving phase, whose few subspaces are listed first.
    const Position position = random.next(all[random.below(game % 2 == 0 ? moving : all.size())]);
    if (database.value(position, Metric::outcome).outcome != Outcome::win) continue;
    check_win_is_won(database, position, nullptr);
    check_win_is_won(database, position, &random);
    ++game;
  }
}

TEST_CASE("playing the first listed move wins every won position") {
  const TempFolder folder;
  const Rules rules = {.stones = {4, 4}, .flying = Flying::no};
  solve({.folder = folder.path(), .rules = rules});
  check_perfect_play(Database(Folder(folder.path())), 60);
}

TEST_CASE("playing the first listed move wins in the database at $MERELS_TEST_DB",
          "[.whole-game]") {
  const char* const folder = std::getenv("MERELS_TEST_DB");
  REQUIRE(folder != nullptr);
  check_perfect_play(Database(Folder(folder)), 1000);
}

}  // namespace
}  // namespace merels
