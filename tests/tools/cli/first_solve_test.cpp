// What a question gets before the game is solved.
#include <string>

#include "tests/support/catch.hpp"
#include "tests/support/program.hpp"
#include "tests/system/io/pseudo_terminal.hpp"

namespace merels {
namespace {

std::vector<std::string> endgame_question(const TempFolder& folder) {
  return {"probe", "--white", "a4,d5,c3", "--black", "d6,f4,e3", "--db", folder.path()};
}

TEST_CASE("a script is told what solving takes, and nothing is written") {
  const TempFolder folder;
  const Result whole = merels({"probe", "start"}, {.input = "y\n"});
  check_failed(whole, 3, "the game is not solved yet");
  CHECK_THAT(whole.err, ContainsSubstring("solving the whole game takes ") &&
                            ContainsSubstring("2.8 GB of disk") &&
                            EndsWith("with: merels solve\n"));
  check_failed(merels(endgame_question(folder), {.input = "y\n"}), 3, "endgames of up to 6 stones");
  // A terminal shows the output, but the input is not typed.
  CHECK_THAT(shown_on_terminal(endgame_question(folder), {.input = "y\n"}),
             !ContainsSubstring("[y/N]"));
  CHECK(std::filesystem::is_empty(folder.path()));
}

TEST_CASE("the advice fits the question, and what is solved already") {
  check_failed(merels({"sample", "--subspace", "3-3"}), 3, "endgames of up to 6 stones");
  CHECK_THAT(merels({"analyse", "-"}, {"[MerelsRules \"lasker\"]\n1. d6"}).err,
             ContainsSubstring("no database yet") && EndsWith("merels solve --rules lasker\n"));
  const TempFolder folder;
  REQUIRE(merels({"solve", "--max-total", "6", "--db", folder.path()}).status == 0);
  check_failed(merels({"openings", "--db", folder.path()}), 3,
               "this part of the game is not solved yet, and solving the whole game takes");
}

TEST_CASE("at a terminal, only a yes solves what the question needs, and then it is answered") {
  const TempFolder folder;
  for (const char* typed : {"\n", "n\n", "yikes\n", "\x04"}) {
    CHECK_THAT(shown_on_terminal(endgame_question(folder), {.typed = typed}),
               ContainsSubstring("Solve it now? [y/N]") && ContainsSubstring("--max-total 6"));
    CHECK(std::filesystem::is_empty(folder.path()));
  }
  const std::string shown = shown_on_terminal(endgame_question(folder), {.typed = " Y\n"});
  CHECK_THAT(shown, ContainsSubstring("Value:    "));
  CHECK(tables_in(folder.path()).contains("3-3-0-0.wins.mrl"));
  CHECK(!tables_in(folder.path()).contains("4-3-0-0.wins.mrl"));
}

TEST_CASE("a review and a search offer the solve too") {
  const TempFolder temp;
  write_file(temp / "game.txt", "1. d6 a7 2. a4");
  CHECK_THAT(shown_on_terminal({"analyse", temp / "game.txt", "--stones", "3"}, {.typed = "y\n"}),
             ContainsSubstring("gives away the win") && !ContainsSubstring("unknown"));
  CHECK_THAT(shown_on_terminal({"analyse", temp / "game.txt", "--stones", "3"}, {.typed = "n\n"}),
             ContainsSubstring("unknown"));
  CHECK_THAT(shown_on_terminal({"find", "--subspace", "3-3", "--total"}, {.typed = "y\n"}),
             ContainsSubstring("up to 6 stones") && EndsWith("\n169626\n"));
}

TEST_CASE("no solve is offered for the mistyped name of a file") {
  CHECK_THAT(shown_on_terminal({"probe", "start", "--db", "typo.mrlz"}, {.typed = "y\n"}),
             ContainsSubstring("no such file") && !ContainsSubstring("[y/N]"));
}

}  // namespace
}  // namespace merels
