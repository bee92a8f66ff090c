// Tests which spellings of a name are one player.
#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "tests/support/catch.hpp"
#include "tests/support/program.hpp"

namespace merels {
namespace {

using NamePairs = std::vector<std::pair<std::string, std::string>>;

// Runs a command on one game between the two names.
Result run_on_pairing(std::vector<std::string> command, const std::string& white,
                      const std::string& black) {
  command.insert(command.end(), {"-", "--db", three_stones()});
  return merels(command, {"[White \"" + white + "\"]\n[Black \"" + black + "\"]\n1. g7 b4 1-0\n"});
}

auto players_among(const std::string& white, const std::string& black) {
  return std::ranges::count(run_on_pairing({"season", "--json"}, white, black).out, '\n');
}

TEST_CASE("names that a reader takes for the same are one player") {
  const NamePairs pairs = {{"Ren\u00E9e", "Rene\u0301e"},
                           {"D'Arcy", "D\u2019Arcy"},
                           {"D'Arcy", "d\u00B4arcy"},
                           {"D`Arcy", "D\u02BCArcy"},
                           {"Al “Mill” Wu", "Al „Mill“ Wu"},
                           {"Strauß", "STRAUSS"},
                           {"Οδυσσεύς", "ΟΔΥΣΣΕΎΣ"},
                           {"Işık", "IŞIK"},
                           {"İlkin", "I\u0307LKİN"},
                           {"Cy", "\uFEFFC\u00ADy \u200B\u200E"},
                           {"Cy Wu", "Cy\u202F\u2003Wu"},
                           {"Ann-Li", "Ann\u2011Li"},
                           {"Ann-Li", "Ann\u2013Li"},
                           {"So\uFB01e", "Ｓｏｆｉｅ"},
                           {"ｶﾞｸ", "ガク"},
                           {"\uD55C", "\u1112\u1161\u11AB"}};
  for (const auto& pair : pairs) {
    CAPTURE(pair.first, pair.second);
    CHECK(players_among(pair.first, pair.second) == 1);
    for (const char* command : {"season", "analyse"}) {
      CHECK(run_on_pairing({command, "--player", pair.second}, pair.first, "Bo").status == 0);
    }
  }
}

TEST_CASE("names that differ in an accent, a letter or a word are two players") {
  const NamePairs pairs = {{"Renée", "Renee"},  {"Öst", "Ost"},   {"D'Arcy", "Darcy"},
                           {"Ann Li", "AnnLi"}, {"ガク", "カク"}, {"Ada", "Ada L."}};
  for (const auto& pair : pairs) {
    CAPTURE(pair.first, pair.second);
    CHECK(players_among(pair.first, pair.second) == 2);
  }
}

TEST_CASE("a name that is invisible is no name, and one that is not UTF-8 is nobody's") {
  CHECK_THAT(run_on_pairing({"season"}, "\u200B", "Bo").out, ContainsSubstring("(unnamed White)"));
  check_failed(run_on_pairing({"season", "--player", "B\xF6"}, "Ada", "Bo"), 2,
               "the players are 'Ada', 'Bo'");
}

}  // namespace
}  // namespace merels
