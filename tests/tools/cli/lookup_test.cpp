// Tests `probe` with one position, `stats`, and the JSON of `info`.
#include <nlohmann/json.hpp>
#include <numeric>

#include "tests/support/catch.hpp"
#include "tests/support/program.hpp"

namespace merels {
namespace {

using Json = nlohmann::json;
using Words = std::vector<std::string>;

// With flying, White makes two threats at once and wins in 3.
const std::string win_in_3 = "w:wa4,d5,c3:bd6,f4,e3:10";

Result run_on(const std::string& folder, Words arguments) {
  arguments.insert(arguments.end(), {"--db", folder});
  return merels(arguments);
}

Json json_of(const std::string& folder, Words arguments) {
  arguments.emplace_back("--json");
  const Result result = run_on(folder, arguments);
  INFO(result.err);
  REQUIRE(result.status == 0);
  return Json::parse(result.out);
}

std::string joined(const Json& moves) {
  std::string text;
  for (const Json& move : moves) text += move.get<std::string>() + " ";
  return text;
}

TEST_CASE("every form of a position gives the same answer") {
  const Json answer = json_of(five_stones(), {"probe", "--moves", "g7 b4 g4 d3"});
  const std::vector<Words> forms = {
      {"probe", answer["position"]},
      {"probe", "w:wg7,g4:bb4,d3:3"},
      {"probe", "start", "--moves", "1. 3 11 2. 15 17"},
      {"probe", "w:wg7:bb4:2", "--moves", "G4 D3"},
      {"probe", "--white", "g7,g4", "--black", "b4,d3", "--turn", "white", "--hands", "3,3"}};
  for (const Words& form : forms) CHECK(json_of(five_stones(), form) == answer);
  CHECK(answer["rules"] == "no-flying --stones 5");
  CHECK(answer["moves"].size() == 21);

  check_failed(run_on(five_stones(), {"probe", "--moves", "g7 g7"}), 2, "ply 2");
  check_failed(run_on(five_stones(), {"probe", "--white", "g7", "--black", "g7"}), 2, "on g7");
}

TEST_CASE("a move's value is its player's, and includes the move") {
  const Json answer = json_of(three_stones(), {"probe", win_in_3});
  const Json& best = answer["moves"][0];
  for (const Json& item : {answer, best}) {
    CHECK(item["value"] == "win");
    CHECK(item["dtc"] == 3);
    CHECK(item["dtw"] == 3);
  }
  const Json reply = json_of(three_stones(), {"probe", best["position"]});
  CHECK(reply["value"] == "loss");
  CHECK(reply["dtw"] == 2);

  const Json pending = json_of(three_stones(), {"probe", "--moves", "g7 b4 g4 d3 g1"});
  CHECK(pending["dtw"] == 1);
  CHECK(pending["moves"][0]["move"] == "xb4");
}

TEST_CASE("--limit says whether count plus dtc is within it") {
  const auto probe = [](const std::string& count) -> Words {
    return {"probe", "O**@*O**/@*@*****/******O* w m s 3 0 3 0 0 0 " + count + " 1", "--limit",
            "50"};
  };
  CHECK(json_of(three_stones(), probe("47"))["within_limit"] == true);
  CHECK(json_of(three_stones(), probe("48"))["within_limit"] == false);
  CHECK(json_of(three_stones(), probe("48"))["value"] == "win");
  CHECK_THAT(run_on(three_stones(), probe("51")).out, ContainsSubstring("a draw under the limit"));
}

TEST_CASE("--line plays a win to its end, and stops in a draw") {
  const Json won = json_of(three_stones(), {"probe", "start", "--line"});
  CHECK(won["line"].size() == 23);
  CHECK(won["line_end"] == "game_over");
  CHECK(json_of(three_stones(), {"probe", "--moves", joined(won["line"])})["dtw"] == 0);

  const Json drawn = json_of(five_stones(), {"probe", "start", "--line"});
  REQUIRE(drawn["value"] == "draw");
  CHECK(drawn["dtw"].is_null());
  CHECK(drawn["line_end"] != "game_over");
  CHECK(json_of(five_stones(), {"probe", "--moves", joined(drawn["line"])})["value"] == "draw");
}

TEST_CASE("the wording claims no more than the database knows") {
  const TempFolder folder;
  REQUIRE(run_on(folder.path(), {"solve", "--stones", "3", "--distance", "none"}).status == 0);
  CHECK_THAT(run_on(folder.path(), {"probe", win_in_3}).out,
             ContainsSubstring("may not make progress"));
  const Json bare = json_of(folder.path(), {"probe", "start", "--line"});
  CHECK(bare["dtc"].is_null());
  CHECK(bare["line"].size() <= 100);
  CHECK(bare["ranked_by"] == "value");
  CHECK(bare["line_by"] == "value");

  REQUIRE(run_on(folder.path(), {"solve"}).out == "Value of the start position: win\n");
  CHECK_THAT(run_on(folder.path(), {"probe", win_in_3}).out,
             ContainsSubstring("Value:    win, next capture in 3") && !ContainsSubstring("win in"));
  CHECK_THAT(run_on(folder.path(), {"probe", "start"}).out, !ContainsSubstring("next capture"));
  CHECK(json_of(folder.path(), {"probe", "start"})["dtc"] == 1);
  CHECK(json_of(folder.path(), {"probe", "start", "--line"})["line_end"] == "game_over");
  CHECK(json_of(folder.path(), {"probe", "start"})["ranked_by"] == "dtc");
  CHECK(json_of(folder.path(), {"probe", "start", "--line"})["line_by"] == "dtc");
  CHECK_THAT(run_on(folder.path(), {"probe", "start", "--line"}).out,
             ContainsSubstring("not always"));

  const Json exact = json_of(three_stones(), {"probe", "start", "--line"});
  CHECK(exact["ranked_by"] == "dtw");
  CHECK(exact["line_by"] == "dtw");
  CHECK_THAT(run_on(three_stones(), {"probe", "start", "--line"}).out,
             !ContainsSubstring("not always"));
}

TEST_CASE("a line carries on the game's move numbers") {
  const auto line = [](Words arguments) {
    arguments.insert(arguments.begin(), {"probe", "--line"});
    return run_on(five_stones(), arguments).out;
  };
  CHECK_THAT(line({"--moves", "a1 d6 d1"}), ContainsSubstring(":\n  2... "));
  CHECK_THAT(line({"--moves", "a1 d6 d1 d2 g1"}), ContainsSubstring(":\n  3. x"));
  CHECK_THAT(line({"--moves", "a1 d6 d1 d2 g1xd6"}), ContainsSubstring(":\n  3... "));
  CHECK_THAT(line({"--white", "a1", "--black", "d6", "--hands", "4,4", "--moves", "d1 g1"}),
             ContainsSubstring(":\n  3. "));
  CHECK_THAT(line({"b:wa4,d5,c3:bd6,f4,e3:25"}), ContainsSubstring(":\n  25... "));
  CHECK_THAT(line({"--white", "a4,d5,c3", "--black", "d6,f4,e3"}), ContainsSubstring(":\n  1. "));
}

TEST_CASE("stats gives no total for a distance that only some subspaces have") {
  const TempFolder folder;
  REQUIRE(run_on(folder.path(), {"solve", "--stones", "4,3", "--flying", "no"}).status == 0);
  REQUIRE(run_on(folder.path(), {"solve", "--distance", "end", "--max-total", "6"}).status == 0);
  const Json stats = json_of(folder.path(), {"stats"});
  CHECK(stats["total"]["dtw"].is_null());
  CHECK(stats["total"]["dtc"].is_object());
  CHECK(stats["subspaces"][0]["dtw"].is_object());
  CHECK_THAT(run_on(folder.path(), {"stats"}).out,
             ContainsSubstring("dtw is stored for only 1 of"));
  CHECK_THAT(run_on(folder.path(), {"stats", "--csv"}).out, ContainsSubstring("longest_win"));
}

TEST_CASE("the advice for a compact file keeps the distances that it has") {
  const TempFolder temp;
  const auto advice = [&](Words pack) {
    pack.insert(pack.end(), {"--to", temp / "part.mrlz", "--max-total", "6"});
    REQUIRE(run_on(small_game(), pack).status == 0);
    return run_on(temp / "part.mrlz", {"probe", "start"}).err;
  };
  CHECK_THAT(advice({"pack", "--without-distance"}), EndsWith("part.mrlz\n"));
  CHECK_THAT(advice({"pack"}), EndsWith(" --with-distance\n"));
}

TEST_CASE("a missing table is named, with a command that makes it") {
  const TempFolder folder;
  REQUIRE(run_on(folder.path(), {"solve", "--stones", "4", "--max-total", "6"}).status == 0);
  const Words probe = {"probe", "w:wa4,d5,c3,g1:bd6,f4,e3:10"};
  const Result missing = run_on(folder.path(), probe);
  check_failed(missing, 3, "the table for 4 stones against 3 is not in");
  CHECK_THAT(missing.err, EndsWith("--rules standard --stones 4 --max-total 7\n"));
  REQUIRE(run_on(folder.path(), {"solve", "--max-total", "7"}).status == 0);
  CHECK(run_on(folder.path(), probe).status == 0);

  const Json stats = json_of(folder.path(), {"stats"});
  CHECK(stats["subspaces"].size() == 3);
  CHECK(stats["subspaces_missing"] > 0);

  std::filesystem::remove(folder / "3-4-0-0.losses.mrl");
  CHECK(json_of(folder.path(), probe)["moves"].back()["value"] == "unknown");
  CHECK_THAT(run_on(folder.path(), probe).out, ContainsSubstring("3 stones against 4"));
}

TEST_CASE("stats --csv gives the known counts") {
  // Far fewer files may be open than there are tables.
  CHECK(merels({"stats", "--csv", "--db", five_stones()}, {.shell = "ulimit -n 16"}).out ==
        read_file(MERELS_DATA_DIR "/no-flying-5-counts.csv"));
  // The published counts of three stones against three.
  CHECK_THAT(run_on(three_stones(), {"stats", "--csv", "--classes"}).out,
             ContainsSubstring("\n3,3,0,0,140621,269,28736,25,26,"));
}

TEST_CASE("stats gives a histogram, and examples that have the longest distance") {
  const Json stats = json_of(small_game(), {"stats"});
  for (const Json& row : stats["subspaces"]) {
    const std::size_t wins = row["wins"];
    const std::vector<std::size_t> histogram = row["dtw"]["histogram"]["wins"];
    CHECK(std::accumulate(histogram.begin(), histogram.end(), std::size_t{0}) == wins);
    if (wins == 0) continue;
    const Json& longest = row["dtw"]["longest_win"];
    CHECK(json_of(small_game(), {"probe", longest["position"]})["dtw"] == longest["plies"]);
  }
  const std::string example = stats["total"]["dtc"]["longest_win"]["position"];
  CHECK_THAT(run_on(small_game(), {"stats"}).out,
             ContainsSubstring(example) && ContainsSubstring("How this counts"));
}

TEST_CASE("stats --histograms has the counts of --json, or says how to get distances") {
  const Json counts = json_of(three_stones(), {"stats"})["subspaces"][0]["dtw"]["histogram"];
  const std::string csv = run_on(three_stones(), {"stats", "--histograms"}).out;
  CHECK_THAT(
      csv,
      StartsWith("mover_board,other_board,mover_hand,other_hand,distance,plies,wins,losses\n"));
  for (int plies = 1; plies < 26; plies += 2) {
    const std::string row = std::to_string(plies) + "," + counts["wins"].at(plies).dump();
    CHECK_THAT(csv, ContainsSubstring("\n3,3,0,0,dtw," + row + ",0\n"));
  }
  CHECK_THAT(csv, ContainsSubstring("\n3,3,0,0,dtc,26,0," + counts["losses"].at(26).dump() + "\n"));

  const TempFolder folder;
  REQUIRE(run_on(folder.path(), {"solve", "--stones", "3", "--distance", "none"}).status == 0);
  check_failed(run_on(folder.path(), {"stats", "--histograms"}), 3, "merels solve");
}

TEST_CASE("info --json describes a database") {
  const Json info = json_of(three_stones(), {"info"}).at(0);
  std::size_t bytes = 0;
  for (const auto& table : tables_in(three_stones())) bytes += table.second.size();
  CHECK(info["bytes"] == bytes);
  CHECK(info["rules"] == "standard --stones 3");
  CHECK(info["distance"] == "end");
  CHECK(info["complete"] == true);
}

}  // namespace
}  // namespace merels
