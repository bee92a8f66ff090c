// Checks the order of tied moves against a database with dtw.
#include <algorithm>
#include <cstdlib>

#include "db/query/database.hpp"
#include "solver/solve.hpp"
#include "study/search/sample/random_positions.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/files.hpp"

namespace merels {
namespace {

TEST_CASE("breaking ties gives away fewer plies, and moves nothing past another value") {
  const TempFolder folder;
  const Rules rules = {.stones = {4, 4}};
  solve({.folder = folder.path(), .rules = rules, .detail = Metric::dtw});
  const Database database((Folder(folder.path())));
  const std::vector<Subspace> all = subspaces(rules);
  RandomPositions random;
  int unbroken = 0;
  int broken = 0;
  for (int i = 0; i < 2000; ++i) {
    const Position position = random.next(all[random.below(all.size())]);
    const Value best = database.value(position);
    if (best.dtw.value_or(0) == 0) continue;
    const std::vector<RankedMove> before = database.moves_by_value(position, Metric::dtc);
    const std::vector<RankedMove> after = database.moves(position, Metric::dtc);
    REQUIRE(std::ranges::equal(before, after, {}, &RankedMove::value, &RankedMove::value));
    REQUIRE(std::ranges::is_permutation(before, after, {}, &RankedMove::move, &RankedMove::move));
    const auto given_away = [&](const Move& move) {
      return std::abs(database.value(play(position, move)).dtw.value() + 1 - *best.dtw);
    };
    unbroken += given_away(before[0].move);
    broken += given_away(after[0].move);
  }
  CHECK(unbroken > 500);
  // The evaluation is fitted to the standard game, where bench_ties holds it to a half.
  CHECK(broken < unbroken * 0.85);
}

}  // namespace
}  // namespace merels
