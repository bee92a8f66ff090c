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

TEST_CASE("a limit ends the reviewed game, and annotating it keeps the limit") {
  for (const std::string head :
       {"NMoveRule = 6\n", "EndgameNMoveRule = 6\n", "[Termination \"no progress\"]\n"}) {
    const std::string game = shuffling(head, 6, "1/2-1/2");
    const std::string table = review(game).out;
    CHECK_THAT(table, ContainsSubstring("Drawn by the no-progress limit"));
    CHECK(review(review(game, "--annotate").out).out == table);
  }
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
