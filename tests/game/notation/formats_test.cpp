// Positions as other programs write them.

#include "game/notation/format.hpp"
#include "game/notation/notation.hpp"
#include "system/text.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/errors.hpp"

namespace merels {
namespace {

// Each program's points in its own order. The writers below share no table with the readers.
constexpr std::string_view by_rows =
    "a7 d7 g7 b6 d6 f6 c5 d5 e5 a4 b4 c4 e4 f4 g4 c3 d3 e3 b2 d2 f2 a1 d1 g1";
constexpr std::string_view by_rings =
    "a7 d7 g7 g4 g1 d1 a1 a4 b6 d6 f6 f4 f2 d2 b2 b4 c5 d5 e5 e4 e3 d3 c3 c4";
constexpr std::string_view by_malom =
    "a4 a7 d7 g7 g4 g1 d1 a1 b4 b6 d6 f6 f4 f2 d2 b2 c4 c5 d5 e5 e4 e3 d3 c3";
constexpr std::string_view by_course =
    "d7 g7 g4 g1 d1 a1 a4 a7 d6 f6 f4 f2 d2 b2 b4 b6 d5 e5 e4 e3 d3 c3 c4 c5";

// `marks` are those of White, Black and an empty point.
std::string board_in(const Position& position, std::string_view order, std::string_view marks) {
  std::string text;
  for (const std::string_view name : words(order)) {
    const Points point = parse_points(name);
    const int stone = (position.stones[white] & point) != 0 ? 0 : 1;
    text += words(marks).at((position.occupied() & point) == 0 ? 2 : stone);
  }
  return text;
}

std::string mfen_of(const Position& position, const std::string& rest) {
  return "MFEN/1.0 mill24-state-v1 " +
         board_in(position, by_rings, "W B .").insert(16, "/").insert(8, "/") + " " + rest;
}

std::string malom_of(const Position& position, const std::string& rest) {
  return board_in(position, by_malom, "0, 1, -1,") + rest;
}

Position after_list(const char* moves) { return play_moves({}, start_position({}), moves); }

std::string position_error(const std::string& text, const Rules& rules = {}) {
  return error_from([&] { parse_position(rules, text); }).what();
}

const Position sliding = {.stones = {parse_points("a1 d2 e4 b6"), parse_points("g7 c5 f2")}};

TEST_CASE("every format puts each stone on its point") {
  for (int first = 0; first < ring_point_count; ++first) {
    Position position;
    for (int i = 0; i < 7; ++i)
      position.stones.at(i % 2) |= only(Point{(first + 5 * i) % ring_point_count});
    for (const std::string& text :
         {mfen_of(position, "w m m 0,0 - 0 50 -"),
          malom_of(position, "0,0,0,2,9,9,4,3,False,50,0,0,3,malom2"),
          board_in(position, by_rings, "W B .") + "|W|9|9",
          board_in(position, by_rows, "M E O") + "0043", board_in(position, by_course, "W B E")}) {
      CAPTURE(text);
      CHECK(looks_like_position(text));
      CHECK(parse_position({}, text) == position);
    }
  }
}

TEST_CASE("other formats give the hands, the turn and a pending capture") {
  const Position placing = after_list("a1 b6 d1");
  CHECK(parse_position({}, mfen_of(placing, "b p p 7,8 - 0 3 -")) == placing);
  CHECK(parse_position({}, malom_of(placing, "1,0,0,1,2,1,2,1,False,malom")) == placing);
  CHECK(parse_position({}, board_in(placing, by_rings, "W B .") + "|B|2|1") == placing);
  CHECK(parse_position({}, board_in(placing, by_rows, "E M O") + "8712-g1") == placing);

  const Position pending = after_list("a1 b6 d1 f6 g1");
  CHECK(parse_position({}, mfen_of(pending, "w p r 6,7 w:mill:b:b:1:000500:b 0 5 -")) == pending);
  CHECK(parse_position({}, malom_of(pending, "0,0,0,1,3,2,3,2,True,5,0,0,3,malom2")) == pending);
}

TEST_CASE("other formats give the no-progress count") {
  const auto [text, plies] = GENERATE(
      table<std::string, int>({{mfen_of(sliding, "w m m 0,0 - 12 50 -"), 12},
                               {malom_of(sliding, "0,0,0,2,9,9,4,3,False,50,12,0,3,malom2"), 12},
                               {malom_of(sliding, "0,0,0,2,9,9,4,3,False,50,12,malom"), 12},
                               {malom_of(sliding, "0,0,0,2,9,9,4,3,False,50,malom"), 0},
                               {malom_of(sliding, "0,0,0,2,9,9,4,3,False,50,-7,0,3,malom2"), 0}}));
  CHECK(parse_position({}, text).quiet_plies == plies);
}

TEST_CASE("a finished MFEN has the loser to move") {
  const Position won = {.stones = {parse_points("a1 d1 g1"), parse_points("b6 f6")}, .turn = black};
  CHECK(parse_position({}, mfen_of(won, "- o o 0,0 - 0 61 w:fewer-than-minimum")) == won);
  CHECK_THAT(position_error(mfen_of(sliding, "- o o 0,0 - 0 61 b:resignation")),
             ContainsSubstring("side to move is not known"));
}

TEST_CASE("a faulty position in another format is refused with its cause") {
  const Position pending = after_list("a1 b6 d1 f6 g1");
  const std::string bologna = board_in(sliding, by_rows, "M E O");
  const std::vector<std::pair<std::string, std::string>> cases = {
      {mfen_of(sliding, "w m m 0,0 - 0 50 - used=3"), "unsupported rules"},
      {mfen_of(sliding, "w m m 0,0 - 0 50"), "11 fields"},
      {mfen_of(sliding, "w m r 0,0 - 0 50 -"), "exactly when"},
      {mfen_of(pending, "w p r 6,7 w:mill:b:b:1:000100:b 0 5 -"), "targets"},
      {mfen_of(pending, "w p r 6,7 w:mill:h:b:1:000500:b 0 5 -"), "unsupported rules"},
      {"MFEN/1.0 mill24-state-v1 w......./......../........ b p p 8,9 - 0 1 -",
       "unsupported rules"},
      {"MFEN/2.0 mill24-state-v1 ......../......../........ w p p 9,9 - 0 0 -", "MFEN/1.0"},
      {malom_of(sliding, "0,0,0,2,9,9,3,4,False,50,0,0,3,malom2"), "its board shows 4"},
      {malom_of(sliding, "0,0,0,2,12,12,4,3,False,50,0,0,3,malom2"), "placed 12 stones"},
      {malom_of(sliding, "0,0,0,1,9,9,4,3,False,50,0,0,3,malom2"), "phase"},
      {malom_of(sliding, "0,0,2,9,9,4,3,False,50,0,0,3,malom2"), "this has 37"},
      {board_in(sliding, by_rings, "W B .") + ".|W|9|9", "24 points, not 25"},
      {board_in(sliding, by_rings, "W B ."), "is not a position"},
      {bologna + "0034", "the mover has 3 stones"},
      {bologna, "four digits"},
      {bologna + "0043-h9", "perhaps a move"},
      {board_in(sliding, by_course, "W B E") + " B", "points are W, B or 'E'"}};
  for (const auto& [text, reason] : cases) {
    CAPTURE(text);
    CHECK_THAT(position_error(text), ContainsSubstring(reason));
  }
}

TEST_CASE("a named format is the only one that is tried") {
  const std::string course = board_in(sliding, by_course, "W B E");
  CHECK(parse_position({}, course, format_named("Course")) == sliding);
  CHECK(parse_position({}, course, format_named("openspiel")) == sliding);
  CHECK_THAT(error_from([&] { parse_position({}, course, format_named("nmm_llm")); }).what(),
             ContainsSubstring("NMM_LLM"));
  CHECK_THAT(error_from([] { format_named("chess"); }).what(),
             ContainsSubstring("the formats are sanmill, playok"));
}

TEST_CASE("a position may have remarks") {
  const std::string text = fen({}, sliding);
  for (const std::string& line : {text + " # a/b", text + "; 3", text + " // x",
                                  "(1) " + text + " {x}", "【一】" + text + "（白先）"}) {
    CHECK(parse_position({}, line) == sliding);
  }
  CHECK_THAT(position_error(text + ";d6"), ContainsSubstring("where a number belongs"));
}

}  // namespace
}  // namespace merels
