// Tests the rules that draw a game because of its history.
#include "game/draw_rules.hpp"

#include "game/notation/notation.hpp"
#include "game/records/replay.hpp"
#include "tests/support/catch.hpp"

namespace merels {
namespace {

Draw draw_after_moves(const DrawRules& draws, const std::string& start, const std::string& moves) {
  return draws.draw({}, replay_list({}, parse_position({}, start), moves).positions);
}

TEST_CASE("a blockade on the limit's last ply wins, unless the limit comes first") {
  const std::string start = "********/******O*/O@O@O@*@ w m s 4 0 4 0 0 0 0 0 0 0 0 49 1";
  CHECK(draw_after_moves({.limit = 50}, start, "b4-a4") == Draw::none);
  CHECK(draw_after_moves({.limit = 50}, start, "b4-b6") == Draw::no_progress);
  CHECK(draw_after_moves({.limit = 49}, start, "b4-a4") == Draw::no_progress);
  CHECK(draw_after_moves({.limit = 50, .limit_beats_blockade = true}, start, "b4-a4") ==
        Draw::no_progress);
}

TEST_CASE("a mill on the limit's last ply is in time, while its capture is pending too") {
  const std::string start = "***@@@**/*****O**/OO****O* w m s 4 0 3 0 0 0 0 0 0 0 0 9 1";
  const DrawRules draws = {.limit = 10, .limit_beats_blockade = true};
  CHECK(draw_after_moves(draws, start, "a4-a7") == Draw::none);
  CHECK(draw_after_moves(draws, start, "a4-a7xc3") == Draw::none);
  CHECK(draw_after_moves({.endgame_limit = 10}, start, "a4-a1") == Draw::no_progress);
}

TEST_CASE("only Sanmill leaves the first position of a phase out of its repetitions") {
  const std::string start = "O**@*O**/@*@*****/******O* w m s 3 0 3 0";
  const std::string round = " a4-a1 d6-f6 a1-a4 f6-d6";
  const DrawRules every = {.repetition = Repetition::every_position};
  const DrawRules sanmill = {.repetition = Repetition::after_quiet_moves};
  CHECK(draw_after_moves(every, start, round) == Draw::none);
  CHECK(draw_after_moves(every, start, round + round) == Draw::repetition);
  CHECK(draw_after_moves(sanmill, start, round + round) == Draw::none);
  CHECK(draw_after_moves(sanmill, start, round + round + " a4-a1") == Draw::repetition);
  CHECK(draw_after_moves({}, start, round + round + round) == Draw::none);
}

}  // namespace
}  // namespace merels
