// Tests level 10 with a database that has outcomes alone.
#include <cmath>

#include "db/query/open.hpp"
#include "game/notation/notation.hpp"
#include "study/play/opponent.hpp"
#include "study/search/sample/random_positions.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/program.hpp"

namespace merels {
namespace {

const std::string& three_stones_without_distances() {
  static const TempFolder folder;
  static const std::string path = [] {
    REQUIRE(
        merels({"solve", "--db", folder.path(), "--stones", "3", "--distance", "none"}).status ==
        0);
    return folder.path().string();
  }();
  return path;
}

TEST_CASE("on outcomes alone, level 10 wins short games as quickly as dtw allows") {
  const Database outcomes(open_store(three_stones_without_distances()));
  const Database distances(open_store(three_stones()));
  RandomPositions random;
  for (int games = 0; games < 30;) {
    Position position = random.next({3, 3});
    const Value value = distances.value(position);
    if (value.outcome != Outcome::win || value.dtw < 5 || value.dtw > 9) continue;
    INFO(fen(outcomes.rules(), position));
    int plies = 0;
    for (; plies < 20 && ending(outcomes.rules(), position) == Ending::none; ++plies) {
      const Database& own = position.turn == white ? outcomes : distances;
      position = play(position, opponent_move(own, position, {.seed = games % 2U}).value());
    }
    REQUIRE(plies == value.dtw);
    ++games;
  }
}

TEST_CASE("on outcomes alone, level 10 finishes the whole game without a third repetition",
          "[.slow-ci]") {
  const Database outcomes(open_store(three_stones_without_distances()));
  const Database distances(open_store(three_stones()));
  std::vector<Position> game = {start_position(outcomes.rules())};
  for (;;) {
    const bool attacking = game.back().turn == white;
    DrawCheck check(attacking ? outcomes : distances,
                    {.limit = 100, .repetition = Repetition::every_position});
    const std::optional<ChosenMove> chosen = choose_move(check, game, {});
    if (!chosen) break;
    CHECK(chosen->perfect == !attacking);
    game.push_back(play(game.back(), chosen->move));
  }
  CHECK(ending(outcomes.rules(), game.back()) == Ending::too_few_stones);
  CHECK(game.back().turn == black);
}

TEST_CASE("on outcomes alone, the engine says that it is not perfect") {
  for (const std::string protocol : {"uci", "gbgp"}) {
    CHECK_THAT(
        merels({"engine", "--db", three_stones_without_distances()}, {protocol + "\ngo\n"}).out,
        ContainsSubstring("no distances, so play is not perfect") &&
            !ContainsSubstring("aimovetype") && !ContainsSubstring("bestmove none"));
  }
}

TEST_CASE("a pressure is the nearest double to its exact fraction") {
  const Database database(open_store(five_stones()));
  RandomPositions random;
  int scores = 0;
  for (int i = 0; i < 1000; ++i) {
    for (const RankedMove& move : database.moves(random.next({5, 5}), Order::pressure)) {
      if (!move.pressure || move.pressure->replies == 0) continue;
      // The denominator is 100 times the replies times the tempting ones among them.
      bool is_fraction = false;
      for (int tempting = 1; tempting <= move.pressure->replies; ++tempting) {
        const double denominator = 100.0 * tempting * move.pressure->replies;
        const double score = move.pressure->score;
        is_fraction = is_fraction || std::round(score * denominator) / denominator == score;
      }
      REQUIRE(is_fraction);
      ++scores;
    }
  }
  CHECK(scores > 100);
}

}  // namespace
}  // namespace merels
