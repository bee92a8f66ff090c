// Points, positions and lists of moves as text.
#include "game/notation/notation.hpp"

#include <functional>

#include "study/search/sample/random_positions.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/errors.hpp"

namespace merels {
namespace {

constexpr Rules standard = {};
constexpr Rules tournament = {.double_mill_takes_two = true};

// White closes the right side with g1, and may take b4 or d3.
const std::string opening = "g7 b4 g4 d3";
const std::string example_board = "****@***/******@*/*OO*****";

// Then a1 closes two mills.
const std::string two_mills = "a7 b6 a4 f6 d1 c5 g1 e3";

Position after(const std::string& moves, const Rules& rules = standard) {
  return play_moves(rules, start_position(rules), moves);
}

Position parsed(const std::string& text) { return parse_position(standard, text); }

void check_refused(const std::function<void()>& action, const std::string& reason) {
  const Error error = error_from(action);
  CHECK(error.fault() == Fault::bad_input);
  CHECK_THAT(error.what(), ContainsSubstring(reason));
}

TEST_CASE("points are named by file and rank") {
  CHECK(point_name(Point{0}) == "a7");
  CHECK(point_name(Point{19}) == "e4");
  for (const Point point : Each(any_points)) CHECK(point_named(point_name(point)) == point);
  CHECK(parse_points("A7, d7 c4") == (only(Point{0}) | only(Point{1}) | only(Point{23})));
  check_refused([] { parse_points("a7,b7"); }, "no point 'b7'");
  check_refused([] { parse_points("a7,a7"); }, "'a7' is listed twice");
}

TEST_CASE("the drawing shows stones and lines") {
  CHECK(draw_board({.diagonals = true}, after(opening)) ==
        "7  .-----------.-----------W\n"
        "   | \\         |         / |\n"
        "6  |   .-------.-------.   |\n"
        "   |   | \\     |     / |   |\n"
        "5  |   |   .---.---.   |   |\n"
        "   |   |   |       |   |   |\n"
        "4  .---B---.       .---.---W\n"
        "   |   |   |       |   |   |\n"
        "3  |   |   .---B---.   |   |\n"
        "   |   | /     |     \\ |   |\n"
        "2  |   .-------.-------.   |\n"
        "   | /         |         \\ |\n"
        "1  .-----------.-----------.\n"
        "   a   b   c   d   e   f   g\n");
  CHECK(draw_board(standard, {}).find('/') == std::string::npos);
}

TEST_CASE("the drawing has only the board's points and lines") {
  const Rules three = parse_rules("three-mens");
  CHECK(draw_board(three, after("d4 c5", three)) ==
        "5  B---.---.\n"
        "   | \\ | / |\n"
        "4  .---W---.\n"
        "   | / | \\ |\n"
        "3  .---.---.\n"
        "   c   d   e\n");
  const Rules six = parse_rules("six-mens");
  CHECK(draw_board(six, after("f2 c4", six)) ==
        "6  .-------.-------.\n"
        "   |       |       |\n"
        "5  |   .---.---.   |\n"
        "   |   |       |   |\n"
        "4  .---B       .---.\n"
        "   |   |       |   |\n"
        "3  |   .---.---.   |\n"
        "   |       |       |\n"
        "2  .-------.-------W\n"
        "   b   c   d   e   f\n");
}

TEST_CASE("the centre is a FEN's fourth group") {
  const Rules sesotho = parse_rules("sesotho");
  const std::string rings = "********/********/O*******";
  CHECK(fen(sesotho, after("d7 d4", sesotho)).starts_with(rings + "/@ w p p 1 11 1 11 "));
  CHECK(parse_position(sesotho, rings + " b p p 1 11 0 12") == after("d7", sesotho));
  check_refused([&] { parse_position(sesotho, rings + "/X b p p 1 11 0 12"); }, "centre is O, @");
  check_refused([&] { parsed(rings + "/* b p p 1 8 0 9"); }, "the board has no point 'd4'");
}

TEST_CASE("a point that the board lacks is refused by name, and so is a format of 24 points") {
  const Rules six = parse_rules("six-mens");
  for (const char* moves : {"a7", "b6 c5 d6 d5 f6xa7"}) {
    check_refused([&] { after(moves, six); }, "the board 'six' has no point 'a7'");
  }
  check_refused([&] { parse_position(six, "b:wd4:b:1"); }, "the board 'six' has no point 'd4'");
  check_refused([&] { after("1. 4 5", six); }, "playok has 24 points, and cannot show the board");
  check_refused([&] { parse_position(six, "........W...............|B|1|0"); }, "nmm-llm has 24");
}

TEST_CASE("a declined capture is written x-") {
  const Rules may = parse_rules("tournament --capture may");
  const Position pending = after(opening + " g1", may);
  CHECK(pending.pending_captures == 1);
  CHECK(move_name(may, pending, {}) == "x-");
  CHECK(move_name(may, after(opening, may), {.to = Point{4}}) == "g1x-");
  for (const char* end : {" g1x-", " g1 x-", " G1X-!", " g1×–", " g1x-.", " g1x-*", " g1x-1-0"}) {
    CHECK(after(opening + end, may) == play(pending, {}));
  }
  CHECK(move_name(may, after(two_mills, may), {.to = Point{6}, .taken = parse_points("b6")}) ==
        "a1xb6x-");
  check_refused([&] { after(opening + " g1 a1", may); }, "or to decline with x-");
  check_refused([&] { after(opening + " g1xb4x-", may); }, "no capture to decline");
  check_refused([&] { after("g7x-", may); }, "no capture to decline");
  check_refused([] { after(opening + " g1x-"); }, "legal under the rules 'standard --capture may'");
}

TEST_CASE("a FEN is written with 17 fields") {
  CHECK(fen(standard, after(opening)) == example_board + " w p p 2 7 2 7 0 0 0 0 0 0 0 0 3");
  CHECK(fen(standard, after(opening + " g1")) ==
        "****@***/******@*/*OOO**** w p r 3 6 2 7 1 0 0 0 0 0 0 0 3");
  CHECK(fen(standard, after(opening + " g1xb4")) ==
        "****@***/********/*OOO**** b p p 3 6 1 7 0 0 0 0 0 0 0 0 3");
}

TEST_CASE("every dialect of FEN gives the same position") {
  Position counting = after(opening);
  counting.quiet_plies = 5;
  for (const char* rest : {"0 5 3", "0 0 5 3", "0 0 0 0 0 0 5 3", "0 0 8 9 0 0 60129542144 5 3",
                           "0 0 -1 -1 -1 -1 0 5 3 ids:nodes"}) {
    CHECK(parsed(example_board + " w p p 2 7 2 7 " + rest) == counting);
  }
  for (const char* rest : {"", "1 0 3", "0 0 3", "1 0 0 3", "0 0 0 3", "1 0 0 0 0 0 0 0 3"}) {
    CHECK(parsed(std::string("****@***/******@*/*OOO**** w p r 3 6 2 7 ") + rest) ==
          after(opening + " g1"));
  }
  CHECK(parsed("OO******/@@@*****/******** b o r 2 0 3 0 0 0 0 9").turn == white);
}

TEST_CASE("a GBGP position takes its hands from the move number") {
  CHECK(parsed("w:w:b:1") == parsed(" Start\n"));
  CHECK(parsed("w:wg7,g4:bb4,d3:3") == after(opening));
  CHECK(parsed("B:BD3:WG7,G4,G1:3") == after(opening + " g1xb4"));
  CHECK(parsed("b:wg7,g4,g1:bd3,d2,a1:9").hands == std::array{0, 1});
  CHECK(parsed("w:wg7,g4,g1:bd3,d2,a1:10").hands == std::array{0, 0});
  check_refused([] { parse_position(parse_rules("lasker"), "w:w:b:1"); }, "cannot tell the hands");
}

TEST_CASE("an impossible position is refused with the reason") {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"", "not a position"},
      {example_board + " w p p 2 7", "not 6"},
      {example_board + "* w p p 2 7 2 7", "three groups of 8"},
      {example_board + " x p p 2 7 2 7", "side to move"},
      {example_board + " w p p 3 7 2 7", "White has 3 stones on the board, but its board shows 2"},
      {example_board + " w p p 2 7 2 8", "Black has too many stones"},
      {example_board + " w p p 2 7 2 2147483647", "Black's hand"},
      {example_board + " w p p 2 7 2 5", "hands of 7 (White) and 5 (Black) cannot occur"},
      {example_board + " w p p 2 7 2 7 0 0 x 3", "'x' where a number belongs"},
      {example_board + " w p p 2 7 2 7 0 0 -4 3", "no-progress count"},
      {example_board + " w p r 2 6 2 7", "no mill"},
      {example_board + " w p p 2 7 2 7 0 1 0 3", "out of turn"},
      {example_board + " w p p 2 7 2 7 -1 0 0 3", "unsupported"},
      {example_board + " w p p 2 7 2 7 0 0 0 3 c:w-1", "unsupported"},
      {"X*******/********/******** w p p 0 9 0 9", "unsupported"},
      {"****@***/******@*/*OOO**** w p r 3 6 2 7 2 0 0 3", "never allow"},
      {"****@***/******@*/*OOO**** w m s 3 0 2 0", "Black has only 2 stones"},
      {"w:wa7,d7:bd7,f4:3", "both sides have a stone on d7"},
      {"w:wa7:bd6", "looks like"},
      {"w:w:b:0", "counts from 1"}};
  for (const auto& bad : cases) check_refused([&] { parsed(bad.first); }, bad.second);
}

TEST_CASE("every spelling of moves gives the same position") {
  for (const char* moves : {"G7 B4 G4 D3 G1 xB4", "g7 b4 g4 d3 g1/xb4", "g7, b4, g4, d3, g1-/xb4!",
                            "1. 3 11 2. 15 17 3. 24x11 1-0", "1.g7 1...b4 2.g4\r\nd3?! 3.g1xb4 *",
                            "1. g7 b4 {a (note} (1... a1 2. d1 (2. a4)) 2. g4 d3 3. g1xb4"}) {
    CHECK(after(moves) == after(opening + " g1xb4"));
  }
  CHECK(play_moves(standard, after(opening + " g1"), "xb4 a1") == after(opening + " g1xb4 a1"));
  CHECK(after(two_mills + " a1xb6xe3", tournament) == after(two_mills + " a1 xe3 xb6", tournament));
  CHECK(after(two_mills + " a1xb6", tournament).pending_captures == 1);
}

TEST_CASE("a list of moves may be in Windows-1252, with any line ending") {
  for (const char* moves :
       {"g7 b4 g4 d3 g1\327b4", "g7\240b4 g4 d3 g1xb4 1\2260",
        "1. g7 1\205b4 2. g4 d3 3. g1xb4 \275\227\275", "g7 {tr\350s bien} b4\240g4 d3 g1×b4",
        "g7 ; good\rb4 g4 d3\r\ng1xb4", "\uFEFFg7 b4 g4 d3 g1\uFEFFxb4\x1A"}) {
    CHECK(after(moves) == after(opening + " g1xb4"));
  }
  CHECK(after("\240") == after(""));
  check_refused([] { after("g7 \351\200\201\200"); }, "'\u9001€'");
  check_refused([] { after("g7 \351t\300\201"); }, "'étÀ\uFFFD'");
}

TEST_CASE("an illegal move is refused with its ply and the reason") {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"g7 g7", "'g7' at ply 2: g7 is occupied"},
      {"g7 d4", "ply 2: the board has no point 'd4'"},
      {"g7 25", "ply 2: the board has no point '25'"},
      {"g7 b4 g7-g4",
       "ply 3: White still has stones to place (it would be legal under the rules 'lasker')"},
      {"g7 b4xg7", "ply 2: no mill was closed"},
      {opening + " g1 a1", "ply 5: it closes a mill, and White has still to take 1 stone"},
      {opening + " g1xg7", "ply 5: Black has no stone on g7"},
      {"g7 b4 a1 b2 d5 b6xd5 g4 d3 g1xb4", "ply 9: b4 stands in a mill"},
      {two_mills + " a1xb6xe3",
       "ply 9: it takes too many stones (it would be legal under the rules 'tournament')"},
      {"g7 {b4", "never closed"},
      {"(3,2) (1,1)", "not supported"}};
  for (const auto& bad : cases) check_refused([&] { after(bad.first); }, bad.second);

  const Rules three = {.stones = {3, 3}, .flying = Flying::no, .draw_after = 2};
  const std::string placed = opening + " a1 c5 ";
  check_refused([&] { after(placed + "d7", three); }, "no stone left to place");
  check_refused([&] { after(placed + "a1-g1", three); }, "g1 is not next to a1");
  check_refused([&] { after(placed + "c5-d5", three); }, "White has no stone on c5");
  check_refused([&] { after(placed + "a1-d1 c5-d5 d1-a1", three); }, "ply 9: the game is over");
  check_refused([&] { after(opening + " g1xb4 a1", three); }, "ply 6: the game is over");
}

TEST_CASE("a second capture may be left out once the first has ended the game") {
  const Position position = parse_position(tournament, "w:wa7,a4,d1,g1:bb6,f6:9");
  CHECK(ending(tournament, play_moves(tournament, position, "a1xb6")) == Ending::too_few_stones);
  CHECK(play_moves(tournament, position, "a1xb6xf6").stones[black] == 0);
}

TEST_CASE("two captures are written in an order that is legal") {
  // Only e3 is loose, and must be taken before a stone of the mill.
  const Position position = parse_position(tournament, "w:wa7,a4,d1,g1:bb6,d6,f6,e3:6");
  CHECK(move_name(tournament, position, {.to = Point{6}, .taken = parse_points("b6,e3")}) ==
        "a1xe3xb6");
}

TEST_CASE("what is written in random games is read back") {
  const Rules rules = GENERATE(
      Rules(), parse_rules("lasker"), parse_rules("three-mens --capture may"),
      parse_rules("six-mens"), parse_rules("seven-mens --double-mill two --capture may"),
      parse_rules("sesotho"), parse_rules("--board cross --capture may --mill-stones never"),
      Rules{.stones = {12, 10}, .double_mill_takes_two = true, .diagonals = true},
      Rules{.double_mill_takes_two = true, .mill_stones = MillStones::never});
  RandomPositions random;
  for (int game = 0; game < 20; ++game) {
    Position position = start_position(rules);
    for (int ply = 0; ply < 60 && ending(rules, position) == Ending::none; ++ply) {
      const std::vector<Move> moves = legal_moves(rules, position);
      for (const Move& move : moves) {
        const std::string name = move_name(rules, position, move);
        if (play_moves(rules, position, name) != play(position, move)) FAIL(name);
      }
      position = play(position, moves[random.below(moves.size())]);
      REQUIRE(parse_position(rules, fen(rules, position)) == position);
    }
  }
}

}  // namespace
}  // namespace merels
