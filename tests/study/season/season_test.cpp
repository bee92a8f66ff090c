// Tests `merels season` on the three-stone game, with files as a club might keep them.
#include <cmath>
#include <map>
#include <nlohmann/json.hpp>

#include "system/text.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/program.hpp"

namespace merels {
namespace {

using nlohmann::json;

std::string club_game(const std::string& white, const std::string& black,
                      const std::string& moves) {
  return "[White \"" + white + "\"]\n[Black \"" + black + "\"]\n" + moves + "\n\n";
}

// Ada meets one position four times, as four different images of it. She misses the mill in three
// of them, twice by the same move. The fourth game ends on the board and states no result.
const std::string club =
    club_game("Ada Öst", "Bo", "1. g7 d1 2. g4 d3 3. a1 g1 4. a1-a4 g1-b2 0-1") +
    club_game(" ADA\u00A0 öst", "Cy", "1. a7 d1 2. a4 d3 3. g1 a1 1/2-1/2") +
    club_game("Ada Öst", "bo", "1. g1 d7 2. g4 d5 3. d1 g7 *") +
    club_game("Ada Öst", "Cy", "1. e5 d3 2. e4 d1 3. e3xd3") + club_game("Bo", "Cy", "1-0");

Result season(const std::string& input, std::vector<std::string> options = {},
              const std::string& database = three_stones()) {
  options.insert(options.begin(), {"season", "-", "--db", database});
  return merels(options, {input});
}

std::vector<json> rows_in(const Result& result) {
  std::vector<json> rows;
  for (const std::string_view line : words(result.out, "\n")) rows.push_back(json::parse(line));
  return rows;
}

json results_of(const json& row) {
  return {row["player"], row["wins"],       row["draws"],
          row["losses"], row["unfinished"], row["points"]};
}

TEST_CASE("a season's table has each player once, with the results") {
  const Result result = season(club, {"--json"});
  CHECK(result.status == 0);
  CHECK(result.err.empty());
  const std::vector<json> rows = rows_in(result);
  REQUIRE(rows.size() == 3);
  CHECK(results_of(rows[0]) == json{"Bo", 2, 0, 0, 1, 2.0});
  CHECK(results_of(rows[1]) == json{"Ada Öst", 1, 1, 1, 1, 1.5});
  CHECK(results_of(rows[2]) == json{"Cy", 0, 1, 2, 0, 0.5});
  CHECK(rows[1]["spellings"] == json{"Ada Öst", "ADA öst"});
  CHECK_THAT(season(club).out, ContainsSubstring("Ada Öst is also written ADA öst."));
}

TEST_CASE("a season names its rules in every form") {
  CHECK(rows_in(season(club, {"--json"})).at(0)["rules"] == "standard --stones 3");
  CHECK_THAT(season(club).out, EndsWith("\nRules: standard --stones 3\n"));
  CHECK_THAT(season(club, {"--csv"}).out,
             ContainsSubstring(",rules\n") && EndsWith(",standard --stones 3\n"));
}

TEST_CASE("a season's mistakes are those that analyse finds") {
  for (const json& row : rows_in(season(club, {"--json"}))) {
    const json summary = json::parse(
        merels({"analyse", "-", "--db", three_stones(), "--json", "--player", row["player"]},
               {club})
            .out);
    std::map<std::string, int> counts;
    for (const json& mistake : summary["mistakes"]) {
      ++counts[mistake["before"]];
      ++counts[mistake["ply"] <= 6 ? "placing" : "moving"];
    }
    CHECK(row["moves"] == summary["moves"]);
    CHECK(row["wins_let_slip"] == counts["win"]);
    CHECK(row["draws_given_away"] == counts["draw"]);
    CHECK(row["placing_mistakes"] == counts["placing"]);
    CHECK(row["moving_mistakes"] == counts["moving"]);
    const double rate = 100.0 * counts["placing"] / row["placing_moves"].get<int>();
    CHECK(std::abs(row["placing_mistakes_per_100"].get<double>() - rate) <= 0.005);
    CHECK(row["moving_mistakes_per_100"].is_null() == (row["moving_moves"] == 0));
  }
}

TEST_CASE("a season counts mirror-image openings as one, and shows them as the first") {
  const json openings = rows_in(season(club, {"--json", "--player", "ada öst"})).at(0)["openings"];
  // Her second move is wrong in all four games, so it comes first.
  CHECK(openings.at(0)["mistakes"] == 4);
  const json& opening = openings.at(1);
  CHECK(opening["line"] == json{"g7", "d1", "g4", "d3"});
  CHECK(opening["reached"] == 4);
  CHECK(opening["mistakes"] == 3);
  CHECK(opening["played"] == json{"a1", "d7"});
  CHECK(opening["times_played"] == json{2, 1});
  CHECK(opening["best"] == json{"g1xd1", "g1xd3"});

  const std::string text = season(club, {"--player", "ada öst", "--top", "2"}).out;
  CHECK_THAT(text, ContainsSubstring("Ada Öst, as White, went wrong here in 3 of 4 games:"));
  CHECK_THAT(text, ContainsSubstring("After:    1. g7 d1 2. g4 d3\n"));
  CHECK_THAT(text, ContainsSubstring("Wins:     g1xd1 or g1xd3\n"));
  CHECK_THAT(season(club, {"--openings", "--csv"}).out,
             ContainsSubstring(",g7 d1 g4 d3,win,4,3,a1 d7,2 1,g1xd1 g1xd3,'-,1,"));
}

TEST_CASE("a season keeps unnamed players apart from one who is called White") {
  const std::vector<json> rows =
      rows_in(season("1. g7 b4 1-0\n\n" + club_game("White", "?", "1. g7 0-1"), {"--json"}));
  REQUIRE(rows.size() == 3);
  CHECK(results_of(rows[0]) == json{"White", 0, 0, 1, 0, 0.0});
  CHECK(results_of(rows[1]) == json{"(unnamed White)", 1, 0, 0, 0, 1.0});
  CHECK(results_of(rows[2]) == json{"(unnamed Black)", 1, 0, 1, 0, 1.0});
}

TEST_CASE("a season reports doubtful games, and counts what they state") {
  const auto check = [](const std::string& games, int status, const std::string& message,
                        const json& results) {
    const Result result = season(games, {"--json", "--player", "Ada"});
    CHECK(result.status == status);
    CHECK_THAT(result.err, ContainsSubstring(message));
    CHECK(results_of(rows_in(result).at(0)) == results);
  };
  const auto game = [](const std::string& moves) { return club_game("Ada", "Bo", moves); };
  check(game("1. g7 b4 2. g7 d3 1-0"), 2, "illegal move 'g7'", {"Ada", 1, 0, 0, 0, 1.0});
  check(game("1. g7 b4 2. g4 d3 3. g1xb4 0-1"), 0, "the stated result 0-1 is counted",
        {"Ada", 0, 0, 1, 0, 0.0});
  check(game("[Result \"2-0\"]\n1. g7 b4"), 0, "the result '2-0'", {"Ada", 0, 0, 0, 1, 0.0});
  check(game("1. g7 1-0") + game("1. g7 1-0"), 0, "the same tags and moves as -, game 1",
        {"Ada", 2, 0, 0, 0, 2.0});
  check_failed(season(game("1-0"), {"--player", "Cy"}), 2, "the players are 'Ada', 'Bo'");
}

TEST_CASE("a season keeps hostile names as text, and its columns straight") {
  const std::string games = club_game("=1+1, x", "\x1b[2J", "1. g7 b4 1-0") +
                            club_game("山田", "A name that is too long for its column", "0-1");
  const std::string csv = season(games, {"--csv"}).out;
  CHECK_THAT(csv, ContainsSubstring("\n\"'=1+1, x\",1,1,0,0,0,1.0,"));
  CHECK(season(games, {"--csv", "--spreadsheet"}).out == csv);
  CHECK_THAT(csv, ContainsSubstring("\n?[2J,") && !ContainsSubstring("\x1b"));
  CHECK_THAT(season(games, {"--csv", "--raw"}).out,
             ContainsSubstring("\n\"=1+1, x\",") && ContainsSubstring("\n\x1b[2J,"));
  const std::string text = season(games, {"--openings"}).out;
  CHECK_THAT(text, !ContainsSubstring("\x1b"));
  CHECK_THAT(text, ContainsSubstring("\n?[2J" + std::string(18, ' ') + "1 "));
  CHECK_THAT(text, ContainsSubstring("\n山田" + std::string(18, ' ') + "1 "));
  CHECK_THAT(text, ContainsSubstring("its column\n" + std::string(22, ' ') + "1 "));
}

TEST_CASE("a season without tables has its results, and no rate of mistakes") {
  const TempFolder empty;
  const Result result = season(club, {"--json", "--stones", "3"}, empty.path());
  CHECK(result.status == 3);
  CHECK_THAT(result.err, ContainsSubstring("make them with: merels solve"));
  const json ada = rows_in(result).at(1);
  CHECK(results_of(ada) == json{"Ada Öst", 1, 1, 1, 1, 1.5});
  CHECK(ada["unknown_moves"] == 13);
  CHECK(ada["mistakes_per_100"].is_null());
  CHECK_THAT(season(club, {"--stones", "3"}, empty.path()).out,
             ContainsSubstring("1.5        -      -     -     -     -\n"));
}

}  // namespace
}  // namespace merels
