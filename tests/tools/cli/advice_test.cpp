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
             ContainsSubstring("make it with: merels solve --db '") && EndsWith(command));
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

}  // namespace
}  // namespace merels
