// The board, the rule switches and their names, on worked positions.
#include "game/rules.hpp"

#include <algorithm>
#include <set>
#include <sstream>
#include <utility>

#include "game/position.hpp"
#include "game/rule_table.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/errors.hpp"

namespace merels {
namespace {

// Written out from the picture of the board, so that these tests need no parser.
Point point(const std::string& name) {
  const std::string names =
      "a7 d7 g7 g4 g1 d1 a1 a4 b6 d6 f6 f4 f2 d2 b2 b4 c5 d5 e5 e4 e3 d3 c3 c4";
  return static_cast<Point>(names.find(name) / 3);
}

Points points(const std::string& names) {
  Points set = 0;
  std::istringstream words(names);
  for (std::string name; words >> name;) set |= only(point(name));
  return set;
}

Position with(const std::string& whites, const std::string& blacks, std::array<int, 2> hands = {}) {
  return {.stones = {points(whites), points(blacks)}, .hands = hands};
}

using Choices = std::multiset<Points>;

// What the moves onto `to` take.
Choices captures(const Rules& rules, const Position& position, const std::string& to) {
  Choices taken;
  for (const Move& move : legal_moves(rules, position)) {
    if (move.to == point(to)) taken.insert(move.taken);
  }
  return taken;
}

Choices choices(std::initializer_list<const char*> sets) {
  Choices taken;
  for (const char* names : sets) taken.insert(points(names));
  return taken;
}

TEST_CASE("a capture may be declined under --capture may") {
  const Position one = with("a7 d7", "b6 f2", {3, 3});
  CHECK(captures({.capture_optional = true}, one, "g7") == choices({"", "b6", "f2"}));
  const Position two = with("a7 d7 g4 g1", "b6 f2", {3, 3});
  CHECK(captures({.double_mill_takes_two = true, .capture_optional = true}, two, "g7") ==
        choices({"", "b6", "f2", "b6 f2"}));
}

TEST_CASE("declining a pending capture does not count the ply again") {
  const Rules rules = {.capture_optional = true};
  Position position = with("a7 d7 g4 d2", "b6 f2 c3 d3");
  position.quiet_plies = 4;
  const Move slide = {point("g4"), point("g7")};
  const Position pending = play_part(rules, position, slide, 1);
  REQUIRE(std::ranges::count(legal_moves(rules, pending), Move()) == 1);
  CHECK(play(pending, Move()) == play(position, slide));
}

TEST_CASE("rules that do not fit their board are refused") {
  CHECK_THROWS_WITH(parse_rules("--board six"),
                    ContainsSubstring("18 stones do not fit on the 16"));
  CHECK_THROWS_WITH(parse_rules("sesotho --diagonals yes"),
                    ContainsSubstring("only with the board"));
  CHECK_NOTHROW(parse_rules("three-mens --stones 5,4"));
}

TEST_CASE("three stones fly, if the rules let them") {
  const Position three = with("a7 g1 e4", "b6 f2 c3 d3");
  CHECK(legal_moves({}, three).size() == 3 * 17);
  CHECK(legal_moves({.flying = Flying::no}, three).size() == 2 + 2 + 3);
  CHECK(
      legal_moves({.flying = Flying::no, .diagonals = true}, with("a7 g1 e4", "b6 c3 d3")).size() ==
      8);
  CHECK(legal_moves({}, with("a7 g1 e4 a1", "b6 f2 c3")).size() == 2 + 2 + 3 + 2);
}

TEST_CASE("a side with stones in hand slides only under Lasker's rule") {
  const Rules lasker = {.move_while_placing = true};
  CHECK(legal_moves({}, with("a7 g1 e4", "b6 f2 c3", {1, 1})).size() == 18);
  CHECK(legal_moves(lasker, with("a7 g1 e4", "b6 f2 c3", {1, 1})).size() == 18 + 7);
  // Flying counts board plus hand.
  CHECK(legal_moves(lasker, with("a7 e4", "b6 f2 c3", {1, 1})).size() == 19 + 2 * 19);
  // An empty hand slides while the other side still places.
  CHECK(legal_moves({.stones = {4, 6}}, with("a7 g1 e4 a1", "b6 f2 c3", {0, 2})).size() == 9);
}

TEST_CASE("a stone does not close the mill that it leaves") {
  const Position position = with("a7 d7 g4 c3", "b6 f2 d3");
  CHECK(captures({}, position, "g7") == choices({"", "b6", "f2", "d3"}));
}

TEST_CASE("stones in mills are taken last, never or always") {
  const Rules never = {.mill_stones = MillStones::never};
  const Rules always = {.mill_stones = MillStones::always};
  const Position one_loose = with("a7 d7", "c3 d3 e3 f4", {1, 1});
  CHECK(captures({}, one_loose, "g7") == choices({"f4"}));
  CHECK(captures(never, one_loose, "g7") == choices({"f4"}));
  CHECK(captures(always, one_loose, "g7") == choices({"c3", "d3", "e3", "f4"}));

  const Position none_loose = with("a7 d7", "c3 d3 e3", {1, 1});
  CHECK(captures({}, none_loose, "g7") == choices({"c3", "d3", "e3"}));
  CHECK(captures(never, none_loose, "g7") == choices({""}));
  CHECK(captures({}, with("a7 d7", "", {1, 3}), "g7") == choices({""}));
}

TEST_CASE("a double mill takes one stone or two, and each pair is listed once") {
  Rules rules;
  const auto taken = [&](const std::string& blacks) {
    return captures(rules, with("a7 d7 g4 g1", blacks, {1, 3}), "g7");
  };
  CHECK(taken("b6 f2 c3") == choices({"b6", "f2", "c3"}));

  rules.double_mill_takes_two = true;
  CHECK(captures(rules, with("a7 d7", "b6 f2", {1, 3}), "g7") == choices({"b6", "f2"}));
  CHECK(taken("b6 f2 c3") == choices({"b6 f2", "b6 c3", "f2 c3"}));
  CHECK(taken("b6") == choices({"b6"}));
  CHECK(taken("c3 d3 e3") == choices({"c3 d3", "c3 e3", "d3 e3"}));
  // The loose stone must go first, whether its number is lower or higher.
  CHECK(taken("c3 d3 e3 f4") == choices({"f4 c3", "f4 d3", "f4 e3"}));
  CHECK(taken("b6 d6 f6 c4") == choices({"c4 b6", "c4 d6", "c4 f6"}));
  // The first capture opens a mill, which then gives the only loose stones.
  CHECK(taken("b6 d6 f6 c3 d3 e3") ==
        choices({"b6 d6", "b6 f6", "d6 f6", "c3 d3", "c3 e3", "d3 e3"}));

  rules.mill_stones = MillStones::never;
  CHECK(taken("c3 d3 e3 f4") == choices({"f4"}));
}

TEST_CASE("diagonals make mills, and three mills at once take two stones") {
  const Position position = with("a7 d7 g4 g1 f6 e5", "b4 f2 c3", {1, 3});
  CHECK(captures({.double_mill_takes_two = true, .diagonals = true}, position, "g7") ==
        choices({"b4 f2", "b4 c3", "f2 c3"}));
  CHECK(captures({}, with("f6 e5", "b4", {1, 3}), "g7") == choices({""}));
  CHECK(captures({.diagonals = true}, with("f6 e5", "b4", {1, 3}), "g7") == choices({"b4"}));
}

TEST_CASE("pending captures are the only moves") {
  Position position = with("a7 d7 g7", "c3 d3 e3 f4", {2, 2});
  position.pending_captures = 1;
  const Move capture = {.taken = points("f4")};
  REQUIRE(legal_moves({}, position) == std::vector{capture});
  CHECK(play(position, capture) == Position{.stones = {points("a7 d7 g7"), points("c3 d3 e3")},
                                            .hands = {2, 2},
                                            .turn = black});
}

TEST_CASE("a capture or a placement resets the count of quiet plies") {
  Position position = with("a7 d7 g4 c3", "b6 f2 d3", {1, 0});
  position.quiet_plies = 5;
  CHECK(play(position, {point("a7"), point("a4")}).quiet_plies == 6);
  CHECK(play(position, {point("g4"), point("g7"), points("b6")}).quiet_plies == 0);
  const Position placed = play(position, {.to = point("a1")});
  CHECK(placed ==
        Position{.stones = {points("a7 d7 g4 c3 a1"), points("b6 f2 d3")}, .turn = black});
}

TEST_CASE("the game ends with two stones, no move or a full board") {
  CHECK(ending({}, start_position({})) == Ending::none);
  CHECK(ending({}, with("a7 d7", "b6 f2 d3")) == Ending::too_few_stones);
  CHECK(legal_moves({}, with("a7", "b6 f2 d3", {1, 1})).empty());

  CHECK(ending({}, with("a7 g7 g1 a1", "d7 g4 d1 a4")) == Ending::blocked);
  CHECK(ending({.diagonals = true}, with("a7 g7 g1 a1", "d7 g4 d1 a4")) == Ending::none);
  CHECK(ending({}, with("a7 g7 g1", "d7 g4 d1 a4")) == Ending::none);
  CHECK(ending({.flying = Flying::no}, with("a7 g7 g1", "d7 g4 d1 a4")) == Ending::blocked);

  const Position full = {.stones = {0x000FFF, 0xFFF000}};
  CHECK(ending(parse_rules("morabaraba"), full) == Ending::full_board);
  CHECK(ending({.stones = {12, 12}}, full) == Ending::blocked);
}

TEST_CASE("hands are possible if either colour could have begun") {
  CHECK(Rules().hands_possible({9, 9}, black));
  CHECK(Rules().hands_possible({8, 9}, black));
  CHECK(Rules().hands_possible({1, 0}, white));
  CHECK_FALSE(Rules().hands_possible({8, 9}, white));
  CHECK_FALSE(Rules().hands_possible({7, 9}, black));
  CHECK_FALSE(Rules().hands_possible({10, 10}, white));
  CHECK_FALSE(Rules().hands_possible({-1, 0}, white));

  const Rules unequal = {.stones = {3, 6}};
  CHECK(unequal.hands_possible({0, 1}, white));
  CHECK_FALSE(unequal.hands_possible({1, 1}, white));
  CHECK(parse_rules("lasker").hands_possible({10, 2}, white));
}

TEST_CASE("rules that describe no game are refused with the reason") {
  CHECK_NOTHROW(check_rules({.stones = {3, 12}, .draw_after = longest_draw_limit}));
  CHECK_THROWS_WITH(check_rules({.stones = {2, 9}}), ContainsSubstring("not 2"));
  CHECK_THROWS_WITH(check_rules({.stones = {9, 13}}), ContainsSubstring("not 13"));
  CHECK_THROWS_WITH(check_rules({.draw_after = -1}), ContainsSubstring("not -1"));
  const Error unknown = error_from([] { parse_rules("chess"); });
  CHECK(unknown.fault() == Fault::bad_input);
  CHECK_THAT(unknown.what(), ContainsSubstring("'chess'") && ContainsSubstring("morabaraba"));
}

TEST_CASE("each switch sets its own rule") {
  const std::vector<std::pair<std::string, Rules>> cases = {
      {"--stones 4,5", {.stones = {4, 5}}},
      {"--flying NO", {.flying = Flying::no}},
      {"--flying empty-hand", {.flying = Flying::empty_hand}},
      {"--double-mill two", {.double_mill_takes_two = true}},
      {"--mill-stones never", {.mill_stones = MillStones::never}},
      {"--mill-stones always", {.mill_stones = MillStones::always}},
      {"--diagonals yes", {.diagonals = true}},
      {"--move-while-placing yes", {.move_while_placing = true}},
      {"--full-board draw", {.full_board_draws = true}},
      {"--draw-after 50", {.draw_after = 50}}};
  for (const auto& [text, rules] : cases) {
    CHECK(parse_rules(text) == rules);
    CHECK(parse_rules("standard " + text) == rules);
    CHECK(unpacked(packed(rules)) == rules);
  }
  for (const RuleSwitch& rule : rule_switches()) {
    CHECK_THROWS_WITH(parse_rules("--" + rule.name + " maybe"),
                      StartsWith("--" + rule.name + " takes "));
  }
  CHECK_THROWS_WITH(parse_rules("lasker --boards"), "'--boards' is not a rule switch");
}

TEST_CASE("packed rules keep the places of table format 1, and unknown ones are noticed") {
  const Rules rules =
      parse_rules("morabaraba --stones 11,12 --mill-stones always --draw-after 258");
  CHECK(packed(rules) == PackedRules{11, 12, 1, 0, 2, 1, 0, 1, 2, 1});
  for (const std::size_t place : {2, 3, 4, 5, 6, 7, 10, 15}) {
    PackedRules bytes = packed(rules);
    bytes.at(place) = 99;
    CHECK_FALSE(unpacked(bytes));
  }
}

TEST_CASE("a description selects the rules that it describes") {
  for (const char* text :
       {"standard", "no-flying", "tournament", "lasker", "morabaraba", "no-flying --stones 5",
        "lasker --stones 4", "standard --stones 10,12"}) {
    CHECK(describe(parse_rules(text)) == text);
  }
  for (const std::array<int, 2> stones : {std::array{9, 9}, {10, 10}, {12, 12}, {3, 11}}) {
    for (Points bits = 0; bits < 3 * 64; ++bits) {
      const Rules rules = {.stones = stones,
                           .flying = (bits >> 0 & 1) != 0 ? Flying::yes : Flying::no,
                           .double_mill_takes_two = (bits >> 1 & 1) != 0,
                           .mill_stones = static_cast<MillStones>(bits / 64),
                           .diagonals = (bits >> 2 & 1) != 0,
                           .move_while_placing = (bits >> 3 & 1) != 0,
                           .full_board_draws = (bits >> 4 & 1) != 0,
                           .draw_after = (bits >> 5 & 1) != 0 ? 50 : 0};
      INFO(describe(rules));
      CHECK(parse_rules(describe(rules)) == rules);
    }
  }
}

}  // namespace
}  // namespace merels
