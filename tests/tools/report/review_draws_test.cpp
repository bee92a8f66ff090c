// Tests reviews of games that a repetition or a no-progress limit has drawn.
#include <array>

#include "tests/support/catch.hpp"
#include "tests/support/program.hpp"

namespace merels {
namespace {

// White could close a mill on g1 at each turn, but goes to and fro instead.
std::string shuffling(const std::string& head, int plies, const std::string& result) {
  constexpr std::array round = {"b2-d2", "c3-e3", "d2-b2", "e3-c3"};
  std::string text = head + "[FEN \"w:wg7,g4,b2:bc3,d6,f4:10\"]\n";
  for (int ply = 0; ply < plies; ++ply) text += std::string(round.at(ply % 4)) + " ";
  return text + result + "\n";
}

Result review(const std::string& text, const std::string& option = "--format=sanmill") {
  return merels({"analyse", "-", "--db", three_stones(), option}, {text});
}

TEST_CASE("the move that makes a third occurrence draws, if the record has that rule") {
  CHECK_THAT(review(shuffling("[Termination \"Repetition\"]\n", 8, "*")).out,
             ContainsSubstring("Drawn by repetition"));
  CHECK_THAT(review(shuffling("", 8, "1/2-1/2")).out,
             ContainsSubstring("e3-c3         draw, because of the rule on repetition\n\n") &&
                 EndsWith("Drawn by repetition.\n"));
  CHECK_THAT(review(shuffling("", 8, "*")).out, !ContainsSubstring("repetition"));
}

TEST_CASE("Sanmill's setting counts repetitions as Sanmill does") {
  const std::string rule = "ThreefoldRepetitionRule = true\n";
  CHECK_THAT(review(shuffling(rule, 8, "*")).out, !ContainsSubstring("Drawn by"));
  CHECK_THAT(review(shuffling(rule, 9, "*")).out, ContainsSubstring("Drawn by repetition"));
  CHECK_THAT(review(shuffling(rule, 10, "*")).err, ContainsSubstring("before ply 10"));
}

TEST_CASE("a stated repetition holds even if the record goes on") {
  const Result result =
      review(shuffling("[Termination \"threefold repetition\"]\n", 16, "1/2-1/2"));
  CHECK_THAT(result.out, EndsWith("Drawn by repetition.\n"));
  CHECK_THAT(result.err, ContainsSubstring("before ply 9"));
}

TEST_CASE("a search that wanders without distances keeps to a small stack") {
  const TempFolder folder;
  REQUIRE(merels({"solve", "--db", folder.path(), "--stones", "5", "--max-total", "10",
                  "--distance", "none"})
              .status == 0);
  const std::string game =
      "[FEN \"*****O**/*O***OO@/O***@@@@ w m s 5 0 5 0\"]\n"
      "b2-d2 b6-d6 d2-b2 d6-b6 b2-d2 b6-d6 d2-b2 d6-b6 1/2-1/2\n";
  CHECK_THAT(merels({"analyse", "-", "--db", folder.path()}, {game, "ulimit -s 1024"}).out,
             EndsWith("Drawn by repetition.\n"));
}

TEST_CASE(
    "a limit ends the reviewed game however it is stated, and annotating it keeps the limit") {
  const std::string head = GENERATE(
      "NMoveRule = 12", "EndgameNMoveRule = 12", "NMoveRule: 12", "; NMoveRule=12",
      "{NMoveRule = 12}", "N-move rule: 12", "[NoProgressLimit \"12\"]",
      "No-progress limit: 12 plies", "[DrawRule \"6 moves\"]", "[Event \"Club, 12-ply rule\"]",
      "[Termination \"no progress\"]", "[Termination \"6 move rule\"]");
  CAPTURE(head);
  const std::string game = shuffling(head + "\n", 12, "0-1");
  const Result result = review(game);
  CHECK_THAT(result.out, ContainsSubstring("Drawn by the no-progress limit"));
  CHECK_THAT(result.err, !ContainsSubstring("ignored"));
  CHECK(review(review(game, "--annotate").out).out == result.out);
}

TEST_CASE("a variation may pass the limit, whichever database the data folder has") {
  const TempFolder data;
  const Launch launch = {shuffling("NMoveRule = 12\n", 11, "e3-c3 (e3-e4 b2-d2 e4-e3) *"),
                         "export XDG_DATA_HOME='" + data.path().string() + "'"};
  for (const std::string option : {"--rules=standard", "--draw-after=12"}) {
    REQUIRE(merels({"solve", "--stones", "3", option}, launch).status == 0);
    const Result result = merels({"analyse", "-", "--stones", "3", "--json"}, launch);
    CHECK_THAT(result.out, ContainsSubstring("e4-e3"));
    CHECK_THAT(result.err, !ContainsSubstring("illegal"));
  }
}

TEST_CASE("a limit at the head of a file holds for all its games") {
  const std::string head =
      GENERATE("NMoveRule: 12\n", "; NMoveRule=12\n", "No-progress limit: 12 plies\n");
  const std::string tables = review(shuffling(head, 2, "*") + shuffling("", 12, "*")).out;
  CHECK_THAT(tables, EndsWith("Drawn by the no-progress limit, although the result says *.\n"));
}

TEST_CASE("a limit that could be two things is refused, unless it is given in plies too") {
  const std::string head = GENERATE("[MoveLimit \"50\"]\n", "[Termination \"50 move rule\"]\n",
                                    "[Termination \"no progress\"]\n");
  const Result refused = review(shuffling(head, 2, "*"));
  CHECK(refused.status == 2);
  CHECK_THAT(refused.err, ContainsSubstring("state it in plies"));
  CHECK(review(shuffling(head + "[DrawAfter \"100\"]\n", 2, "*")).status == 0);
}

TEST_CASE("a draw rule that makes no sense is refused") {
  for (const std::string head : {"NMoveRule = many\n", "NMoveRule = 50\n[NMoveRule \"100\"]\n"}) {
    const Result result = review(shuffling(head, 2, "*"));
    CHECK(result.status == 2);
    CHECK_THAT(result.err, ContainsSubstring("NMoveRule"));
  }
}

}  // namespace
}  // namespace merels
