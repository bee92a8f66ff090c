// Tests the commands that the program suggests when a table is missing.
#include <string>

#include "tests/support/catch.hpp"
#include "tests/support/program.hpp"

namespace merels {
namespace {

TEST_CASE("the command for a missing table quotes the folder, and names the rules") {
  const TempFolder parent;
  const std::string folder = parent / "Ann's tables";
  const std::string command = "/Ann'\\''s tables' --rules standard --stones 5 --max-total 6\n";
  const std::string position = "w:wb4,d2,e5:bf4,d6,c3:20";
  const Result probed = merels({"probe", position, "--db", folder, "--stones", "5"});
  CHECK(probed.status == 3);
  CHECK_THAT(probed.err,
             ContainsSubstring("make them with: merels solve --db '") && EndsWith(command));
  const Result played = merels({"engine", "--db", folder, "--stones", "5"},
                               {.input = "position pos " + position + "\ngo\n"});
  CHECK_THAT(played.out, ContainsSubstring(command));
}

TEST_CASE("the command for a table that a compact file lacks keeps the file's distances") {
  const TempFolder temp;
  const std::string file = temp / "endgames";
  REQUIRE(
      merels({"pack", "--db", three_stones(), "--to", file, "--max-total", "6", "--with-distance"})
          .status == 0);
  const Result probed = merels({"probe", "start", "--db", file});
  CHECK(probed.status == 3);
  CHECK_THAT(probed.err, ContainsSubstring("&& merels pack --rules standard --stones 3 --to ") &&
                             EndsWith("/endgames --with-distance\n"));
}

TEST_CASE("a compact file is never said to take dtw") {
  const TempFolder temp;
  const std::string file = temp / "three.mrlz";
  REQUIRE(merels({"pack", "--db", three_stones(), "--to", file, "--with-distance"}).status == 0);
  const Result found = merels({"find", "--dtw", "3", "--db", file});
  CHECK(found.status == 3);
  CHECK_THAT(found.err, EndsWith("merels solve --rules standard --stones 3 --distance end\n"));
}

TEST_CASE("a mistyped name of a file is never taken for a folder to fill") {
  const TempFolder temp;
  for (const std::string name : {"typo.mrlz", "standard.mlrz", "TYPO.MRLZ", "typo.mrlz/"}) {
    for (const Result& result :
         {merels({"probe", "start", "--db", name}), merels({"stats", "--db", name}),
          merels({"verify", "--db", name}),
          merels({"analyse", "-"}, {.input = "1. d6 f4", .shell = "export MERELS_DB=" + name})}) {
      CHECK(result.status == 3);
      CHECK_THAT(result.out + result.err,
                 ContainsSubstring("no such file") && !ContainsSubstring("merels solve"));
    }
  }
  for (const char* command : {"solve", "plan"}) {
    check_failed(merels({command, "--stones", "3", "--db", temp / "new.mrlz"}), 2, "merels pack");
  }
  CHECK(std::filesystem::is_empty(temp.path()));
}

TEST_CASE("a named folder without tables is questioned before a solve is advised") {
  const TempFolder temp;
  write_file(temp / "letter.txt", "");
  check_failed(merels({"stats", "--db", temp / "standrad"}), 3,
               "no such folder, so check the name");
  check_failed(merels({"stats", "--db", temp.path()}), 3, "other files, so check the name");
  CHECK_THAT(merels({"stats"}).err, !ContainsSubstring("check the name"));
}

TEST_CASE("a folder's name cannot add a line to the engine's replies") {
  const Result played =
      merels({"engine", "--db", "x\nbestmove a1\n"}, {.input = "uci\nisready\ngo\n"});
  CHECK_THAT(played.out,
             ContainsSubstring("x?bestmove a1?") && !ContainsSubstring("\nbestmove a1"));
}

}  // namespace
}  // namespace merels
