// Game records, as programs and people write them.
#include "game/records/record.hpp"

#include "game/notation/notation.hpp"
#include "game/records/replay.hpp"
#include "tests/game/records/games_in.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/errors.hpp"

namespace merels {
namespace {

std::string list_error(const std::string& moves) {
  return error_from([&] { play_moves({}, start_position({}), moves); }).what();
}

TEST_CASE("every style of record gives the same game") {
  const std::string record = GENERATE(
      "1. a1 b6 2. d1 f6 3. g1xb6 d6 *", "1.A1 B6 2.D1 F6 3.G1 xB6 D6",
      "1. a1! b6?! 2. d1 f6 3. g1/xb6 d6 1-0", "1. 22 4 2. 23 6 3.\n24x4\n5 1/2-1/2",
      "[Event \"a \\\"cup\\\"\"]\r\n\r\n1. a1 b6\r\n2.\r\nd1 f6 3. g1xb6 d6\r\n",
      "1. a1 {a (b} b6 (1... c5 (1... d5 {)}) 2. e5) 2. d1 $1 f6 ; why?\n3. g1xb6 3... d6",
      "\n\n 1.  a1   b6\n 2.  d1   f6\n 3.  g1×b6   d6", "1. a1 b6 2. d1 2. f6 3. g1xb6 3. d6",
      "1. a1 2. b6 3. d1 4. f6 5. g1xb6 6. d6", "a1 b6 2. d1 f6 g1xb6 3. - d6");
  CHECK(games_in(record) == "a1 b6 d1 f6 g1xb6 d6 |");
}

// A line of moves, in the form in which the web board saves one.
std::string tree_text(const std::string& comment, const std::vector<WrittenMove>& moves) {
  std::string text = comment.empty() ? "" : " {" + comment + "}";
  for (const WrittenMove& move : moves) {
    text += " " + move.text + move.marks + (move.comment.empty() ? "" : " {" + move.comment + "}");
    for (const Variation& other : move.variations) {
      text += " (" + tree_text(other.comment, other.moves) + ")";
    }
  }
  return text.substr(1);
}

TEST_CASE("a record keeps its comments and variations") {
  const auto [written, tree] = GENERATE(table<std::string, std::string>(
      {{"{Cup} 1. a1 {a (b} ({or} 1. d1 b6 (1... c5?! {odd}) 2. g1) (1. g7) 1... b6 $2 *",
        "{Cup} a1 {a (b} ({or} d1 b6 (c5?! {odd}) g1) (g7) b6?"},
       {"1. a1 {two\r\n  lines} {more} b6 ; why?\n1-0 {time}",
        "a1 {two lines more} b6 {why? time}"},
       {"1. a1 (12) b6", "a1 {12} b6"},
       {"1. a1 (5 min) b6 (better was d2) ()", "a1 {5 min} b6 {better was d2}"},
       {"1. a1 b6 2. d1 f6 3. g1 xb6! (3. g1 xf6) $14", "a1 b6 d1 f6 g1xb6! (g1xf6)"},
       {"1. a1 a1 {illegal} (1... b6) 2. d1", "a1 a1 {illegal} (b6) d1"},
       {"【杯】1. a1（好（d1）棋）b6！［c5］ 2. d1", "{杯} a1 {好（d1）棋} b6! {c5} d1"}}));
  const std::vector<Record> records = records_in(written);
  REQUIRE(records.size() == 1);
  CHECK(!records[0].error);
  CHECK(tree_text(records[0].comment, records[0].moves) == tree);
}

TEST_CASE("variations beyond the limit are dropped, and the main line is kept") {
  const Record record = records_in("1. a1 " + repeated("(d1 b6) ", most_plies) + "b6").at(0);
  REQUIRE(record.moves.size() == 2);
  CHECK(record.moves[0].variations.size() == most_plies / 2);
  CHECK_THAT(record.warnings.at(0), ContainsSubstring("first 10000 plies of the variations"));
}

TEST_CASE("titles and other text around a game are skipped") {
  const std::string record = GENERATE(
      "Spring cup, board 2\n1. a1 b6\n2. d1", "# Ada (1500) - Bo (1620) 1-0\n\n1. a1 b6 2. d1",
      "```pgn\n1. a1 b6\n2. d1\n```\n", "`1. a1 b6 2. d1`", "> 1. a1 b6\n> 2. d1",
      "1. Runde, Brett 3\n14.05.2024\n3 May 2024\n* * *\n1. a1 b6 2. d1", "Final: 1. a1 b6 2. d1",
      "7\n1. a1 b6 2. d1", "1. a1 b6 2. d1 1-0\n1-0",
      "The a1 opening :-)\n[Round \"2\"]\n(rapid) Second try\n1. a1 b6 2. d1",
      "1. a1 b6 2. d1 1-0 Black resigned\nSee you", "1. a1 b6 2. d1 1-0 (time)",
      "1. a1 b6 2. d1\n\nSent from my phone");
  CAPTURE(record);
  CHECK(games_in(record) == "a1 b6 d1 |");
  CHECK(records_in(record).at(0).warnings.empty());
  CHECK(games_in(record + "\n\nGame 2\n-----\n1. g7") == "a1 b6 d1 |g7 |");
}

TEST_CASE("text that may be a move is never skipped in silence") {
  CHECK_THAT(games_in("a1\noops\nb6"), ContainsSubstring("illegal move 'oops' at ply 2"));
  CHECK_THAT(games_in("z9\nb6"), ContainsSubstring("illegal move 'z9' at ply 1"));
  CHECK_THAT(games_in("1. oops b6 2. d1"), ContainsSubstring("illegal move 'oops' at ply 1"));
  for (const char* record :
       {"oops\nb6 d1", "1. a1\noops", "1. a1 b6\n\nand then came d1", "\"1. d1 f6\"\n1. a1"}) {
    CHECK_THAT(records_in(record).at(0).warnings.at(0), ContainsSubstring("not read as moves"));
  }
  CHECK_THAT(games_in("w:wa7,d7:bd6,f4:3\n1. a1"), ContainsSubstring("put it in a FEN tag"));
  CHECK_THAT(list_error("Final\n1. a1"), ContainsSubstring("illegal move 'final'"));
  CHECK_THAT(list_error("(a1 b6)"), ContainsSubstring("holds no move"));
  CHECK_THAT(list_error("{a1 b6}"), ContainsSubstring("holds no move"));
}

TEST_CASE("a remark that names moves is not played") {
  const std::string remark =
      GENERATE("\nc3 or c5", "c3 or c5", "\nc3!?", "\nc3, c5", "\nf6 is weak, try c3 c5 e5 e3",
               "\n2. d1 was slow", "\nc3 or c5\ne3 and e5 too", "* c3 or c5");
  CAPTURE(remark);
  const std::string text = "1. a1 b6\n2. d1 f6\n" + remark;
  CHECK(games_in(text) == "a1 b6 d1 f6 |");
  CHECK_THAT(records_in(text).at(0).warnings.at(0), ContainsSubstring("not read as moves"));
  CHECK(games_in(text + "\n\n1. g7") == "a1 b6 d1 f6 |g7 |");
  CHECK(games_in("1. a1 b6\n\n2.\n\nd1\n\nf6") == "a1 b6 d1 f6 |");
}

TEST_CASE("a fence ends a game") {
  const std::string between = GENERATE("", "b6 is weak, try c3 c5 e5 e3\n", "\nOr else:\n\n");
  CAPTURE(between);
  CHECK(games_in("```\n1. a1 b6\n```\n" + between + "``` pgn\n1. g7\n```") == "a1 b6 |g7 |");
  CHECK(games_in("~~~\na1 b6\n~~~\n" + between + "~~~\ng7\n~~~\n") == "a1 b6 |g7 |");
  CHECK(games_in("```\n1. a1 b6```") == "a1 b6 |");
  CHECK_THAT(games_in("```\na1 b6 oops d1\n```\n1. g7"), ContainsSubstring("illegal move 'oops'"));
}

TEST_CASE("evaluations and marks are not moves") {
  const std::string sign = GENERATE("+=", "=+", "=", "+-", "-+", "+/-", "-/+", "+−", "±", "∓", "⩲",
                                    "∞", "=/∞", "+", "⁉", "‼", "⁈", "!? ±");
  CAPTURE(sign);
  CHECK(games_in("1. a1 " + sign + " b6" + sign + "\n2. d1 " + sign) == "a1 b6 d1 |");
  const Record record = records_in("1. a1⁉ += b6#").at(0);
  CHECK(tree_text("", record.moves) == "a1!? {+=} b6");
  CHECK_THAT(games_in("a1 b6\n=====\nd1"), ContainsSubstring("illegal move"));
}

TEST_CASE("a result may be spelled in many ways") {
  const auto [written, result] =
      GENERATE(table<std::string, std::string>({{"*", "*"},
                                                {"1-0", "1-0"},
                                                {" 1 - 0", "1-0"},
                                                {" 0 : 1", "0-1"},
                                                {"\n0 – 1.", "0-1"},
                                                {" 0.5-0.5", "1/2-1/2"},
                                                {" 0,5:0,5", "1/2-1/2"},
                                                {"½-½", "1/2-1/2"},
                                                {" 1/2 - 1/2", "1/2-1/2"}}));
  CAPTURE(written);
  CHECK(games_in("1. a1 b6" + written + "\n1. g7") == "a1 b6 |g7 |");
  CHECK(records_in("1. a1 b6" + written).at(0).closing == result);
  CHECK(records_in("[Result \"" + result + "\"] 1. a1 b6" + written).at(0).warnings.empty());
}

TEST_CASE("header lines name the players") {
  const std::string header =
      GENERATE("White: Eva\nBlack: Li Na", "Weiß: Eva, Schwarz: Li Na",
               "# a1-a4 is a move\nWEISS = Eva\nSchwarz = Li Na",
               "**Blancs :** Eva\n**Noirs :** Li Na", "[Weiss \"Eva\"] [Schwarz \"Li Na\"]");
  CAPTURE(header);
  const std::string game = header + "\na1\nb6\nErgebnis: 0:1\n";
  const std::vector<Record> records = records_in(game + game);
  REQUIRE(records.size() == 2);
  for (const Record& record : records) {
    CHECK(record.player(white) + "/" + record.player(black) == "Eva/Li Na");
    CHECK(record.result() == "0-1");
    CHECK(record.moves.size() == 2);
    CHECK(record.warnings.empty());
  }
}

TEST_CASE("move numbers must fit the plies") {
  const auto [moves, reason] = GENERATE(table<std::string, std::string>(
      {{"1. a1 b6 2. d1 3. f6 c3", "move 3 comes a ply early, at ply 4"},
       {"1. a1 2. d1", "move 2 comes a ply early, at ply 2"},
       {"1. a1 b6 3. d1 f6", "move 3 comes 2 plies early, at ply 3"},
       {"1. a1 b6 d1 2. f6", "move 2 comes a ply late, at ply 4"},
       {"1. a1 b6 2. d1 f6 2. c3 c5", "move 2 comes 2 plies late, at ply 5"},
       {"1. a1 b6 2. d1 3... f6", "move 3 comes 2 plies early, at ply 4"},
       {"1. a1 b6 2. d1 3. 1-0", "move 3 comes a ply early, at ply 4"},
       {"2. d1 f6", "move 2 comes 2 plies early, at ply 1"},
       {"1. 22 4 2. 23 3. 6", "move 3 comes a ply early, at ply 4"}}));
  CHECK_THAT(games_in(moves), ContainsSubstring(reason));
  CHECK_THAT(list_error(moves), ContainsSubstring(reason));
}

TEST_CASE("a bracket that is left open swallows no other game") {
  for (const std::string bracket : {"(", "{", "（"}) {
    CHECK(games_in("1. a1 " + bracket + "why 0-1\n\n1. d1 {good} b6 (1... c5) *\n1. g1") ==
          "a1 game 1, line 1: the moves have a " + bracket + " that is never closed|d1 b6 |g1 |");
  }
  CHECK_THAT(games_in("1. a1 [why 0-1\n1. d1 *"), StartsWith("a1 game 1") && EndsWith("|d1 |"));
  CHECK(games_in("1. a1 (rather\n1. d1 b6) {or\n1. g1} b6") == "a1 b6 |");
}

TEST_CASE("other formats are refused as a whole") {
  const auto [text, reason] = GENERATE(table<std::string, std::string>(
      {{"{\n  \"games\": [{\"moves\": \"1. a1 b6\"}]\n}", "it is JSON"},
       {"```json\n[\"a1\", \"b6\"]\n```", "it is JSON"},
       {"# saved\n[Meta]\nVersion: 1\n[Game]\nnine_mens_morris()\n[State]\n21\n3\n", "OpenSpiel"},
       {"<!DOCTYPE html>\n<pre>\n1. a1 b6\n</pre>", "HTML"},
       {"********/********/******** w p p 0 9 0 9", "a position"},
       {"# two\nWW..B...B...............|W|2|2\nW...B...................|W|1|1", "a position"}}));
  CHECK_THAT(error_from([&input = text] { records_in(input); }).what(), ContainsSubstring(reason));
}

TEST_CASE("a file has several games, and a bad one does not spoil the next") {
  CHECK(games_in("1. a1 b6 * 1. d1 0-1\n[Round \"3\"]\n1. g1\n\n1. g4") == "a1 b6 |d1 |g1 |g4 |");
  CHECK(games_in("1. a1 b6\n2. a1 *\n1. d1 *") ==
        "a1 b6 game 1, line 2: illegal move 'a1' at ply 3: a1 is occupied|d1 |");
  CHECK(games_in("[Round \"1\"]\n1. a1 {open\n[Round \"2\"]\n1. d1") ==
        "a1 game 1, line 2: the moves have a { that is never closed|d1 |");
}

TEST_CASE("a record may start from a FEN, and with Black") {
  const std::string tag = "[FEN \"@O****O*/*****O*@/*@****@@ b m s 3 0 5 0 0 0 0 0 0 0 0 0 1\"]\n";
  CHECK(games_in(tag + "17. - a7-d7") == "a7-d7 |");
  CHECK(games_in(tag + "17... a7-d7") == "a7-d7 |");
  for (const char* moves :
       {"17... a7-a4 18. d5-d6 a4-a7", "17. a7-a4 18. d5-d6 a4-a7", "1. a7-a4 d5-d6 2. a4-a7"}) {
    CHECK(games_in("[FEN \"b:wd5,c3,e3:ba7,g1,f4:17\"]" + std::string(moves)) ==
          "a7-a4 d5-d6 a4-a7 |");
  }
  CHECK_THAT(games_in("[FEN \"nonsense\"] 1. a1"), ContainsSubstring("bad FEN tag"));
}

TEST_CASE("an illegal move says under which rules it would be legal") {
  const std::string double_mill = "1. 22 4 2. 23 5 3. 15 16 4. 3 18 5. 24x4x5";
  CHECK_THAT(games_in(double_mill),
             ContainsSubstring("at ply 9") && ContainsSubstring("rules 'tournament'"));
  CHECK_THAT(games_in(double_mill, parse_rules("tournament")), EndsWith("g1xb6xd6 |"));
  CHECK_THAT(games_in("d2 f4 d2-d3"), ContainsSubstring("at ply 3") && ContainsSubstring("lasker"));
  CHECK_THAT(games_in(double_mill, {.stones = {6, 6}}),
             ContainsSubstring("'tournament --stones 6'"));
  CHECK_THAT(games_in("a7 a1 b6 a4 c5xa1"), ContainsSubstring("'standard --diagonals yes'"));
  CHECK_THAT(games_in("d2 f4 d2-d3 f4"), EndsWith("White still has stones to place|"));
}

TEST_CASE("a game beyond the limits is refused") {
  CHECK_THAT(games_in(repeated("a1 ", most_plies + 1)), ContainsSubstring("10000 plies"));
  CHECK_THAT(games_in(repeated("(", deepest_variation + 1)), ContainsSubstring("100 nested"));
  CHECK_THAT(games_in("a1 {" + repeated("x", longest_record) + "}"), ContainsSubstring("bytes"));
}

TEST_CASE("a long text is read piece by piece, and an overlong game is passed over") {
  const std::string piece = repeated("a remark\n", 10'000);
  int pieces = 0;
  RecordReader reader([&]() -> std::optional<std::string> {
    ++pieces;
    if (pieces == 1) return "1. a1 *\n1. d1 {";
    if (pieces <= 101) return piece;
    if (pieces == 102) return "} b6 *\n1. g1 *";
    return std::nullopt;
  });
  CHECK(reader.next().value_or(Record()).text == "1. a1 *");
  CHECK(pieces < 50);
  CHECK(reader.next().value_or(Record()).error.value_or(RecordError()).reason ==
        "a game may have at most 1048576 bytes");
  const Record last = reader.next().value_or(Record());
  CHECK(last.text == "1. g1 *");
  CHECK(last.line == 1'000'003);
  CHECK(!reader.next());
}

}  // namespace
}  // namespace merels
