// Tests `merels analyse` on the three-stone game.
#include <nlohmann/json.hpp>

#include "db/table/folder.hpp"
#include "db/table/table_writer.hpp"
#include "system/text.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/program.hpp"

namespace merels {
namespace {

using nlohmann::json;

// White misses a mill, and later gives the win away; Black gives it back, and White gives up.
const std::string missed_mill =
    "[White \"Ada\"]\n[Black \"Bo\"]\n[Result \"0-1\"]\n\n"
    "1. g7 b4 2. g4 d3 3. a1 g1 4. a1-a4 g1-d1 0-1\n";
const std::string quick_win = "[White \"Bo\"]\n[Black \"ada\"]\n1. g7 b4 2. g4 d3 3. g1xb4 *\n";

Result analyse(const std::string& input, std::vector<std::string> options = {},
               const std::string& shell = "") {
  options.insert(options.begin(), {"analyse", "-", "--db", three_stones()});
  return merels(options, {input, shell});
}

std::vector<json> objects_in(const std::string& lines) {
  std::vector<json> objects;
  for (const std::string_view line : words(lines, "\n")) objects.push_back(json::parse(line));
  return objects;
}

TEST_CASE("a review has the values that probe gives") {
  const json review = objects_in(analyse(missed_mill, {"--json"}).out).at(0);
  REQUIRE(review["plies"].size() == 8);
  json last_mistake;
  int number = 0;
  for (const json& ply : review["plies"]) {
    const json probe =
        json::parse(merels({"probe", "--json", "--db", three_stones(), ply["position"]}).out);
    CHECK(ply["before"] == probe["value"]);
    std::set<std::string> best;
    for (const json& move : probe["moves"]) {
      if (move["value"] == probe["value"]) best.insert(move["move"].get<std::string>());
      if (move["move"] != ply["move"]) continue;
      CHECK(ply["after"] == move["value"]);
      CHECK(ply["after_dtw"] == move["dtw"]);
    }
    CHECK(ply["best"].get<std::set<std::string>>() == best);
    ++number;
    if (ply["after"] != ply["before"]) last_mistake = number;
  }
  CHECK(review["decisive_ply"] == last_mistake);
  CHECK(last_mistake == 8);
  CHECK(review["white"] == "Ada");
}

TEST_CASE("a review says how the game ended") {
  CHECK_THAT(
      analyse(quick_win).out,
      EndsWith("Black has fewer than three stones and has lost, although the result says *.\n"));
  CHECK_THAT(analyse("1. g7 b4 2. g4 d3 0-1").out,
             EndsWith("White gave up or lost on time in a won position, which was not lost.\n"));
  CHECK_THAT(analyse("[Termination \"time forfeit\"] 1. g7 b4 2. g4 d3 1-0").out,
             EndsWith("Black lost on time in a lost position.\n"));
}

TEST_CASE("a record without a result is not said to have one") {
  const std::string review = analyse("1. g7 b4 2. g4 d3 3. g1xb4").out;
  CHECK_THAT(review, EndsWith("Black has fewer than three stones and has lost.\n"));
  CHECK_THAT(review, !ContainsSubstring("*"));
}

TEST_CASE("two results that disagree get a warning") {
  const Result result = analyse("[Result \"1/2-1/2\"] 1. g7 b4 0-1", {"--json"});
  CHECK(result.status == 0);
  CHECK_THAT(result.err, ContainsSubstring("tag says 1/2-1/2, but the moves end in 0-1"));
  CHECK_THAT(json::parse(result.out)["warning"], ContainsSubstring("0-1"));
  CHECK(analyse("[Result \"*\"] 1. g7 b4 0-1").err.empty());
}

TEST_CASE("only a game that a mistake lost is called decided") {
  // White's a1 turns a win into a loss. The last game ends with a move from a win to a draw.
  const auto [record, decided] =
      GENERATE(table<std::string, bool>({{"1. g7 g4 2. d7 a7 3. a1 0-1", true},
                                         {"1. g7 g4 2. d7 a7 3. a1 *", true},
                                         {"1. g7 g4 2. d7 a7 3. a1 1-0", false},
                                         {"1. g7 g4 2. d7 a7 3. a1 1/2-1/2", false},
                                         {"1. g7 g4 2. d7 a7 3. a1 g7 0-1", false},
                                         {"a4 d1 d2 *", false}}));
  CAPTURE(record);
  const json review = json::parse(analyse(record, {"--json"}).out);
  REQUIRE(review["decisive_ply"].is_number());
  CHECK(review["decided"] == decided);
  CHECK((analyse(record).out.find("decided") != std::string::npos) == decided);
  CHECK((analyse(record, {"--annotate"}).out.find("decided") != std::string::npos) == decided);
  CHECK_THAT(analyse(record, {"--player", "White"}).out,
             ContainsSubstring(decided ? "1 decided a game" : "0 decided a game"));
}

TEST_CASE("--player matches names in any letter case, in any alphabet") {
  const std::string record = "[White \"ØYVIND  Ödön\"] [Black \"ΝΊΚΟΣ\"] 1. g7 b4 *";
  for (const char* name : {"øyvind öDÖN", "Νίκος"}) {
    CHECK(json::parse(analyse(record, {"--player", name, "--json"}).out)["games"] == 1);
  }
  CHECK(analyse(record, {"--player", "Oyvind Odon"}).status == 2);
}

TEST_CASE("settings above a game state its rules") {
  const std::string report = "SkillLevel = 5\nPiecesCount = 3\nNMoveRule = 100\n";
  const std::string moves = "position fen ********/********/******** w p p 0 3 0 3\n 1.  g7  b4\n";
  const Result read = analyse(report + "MayFly = true\n" + moves, {"--json"});
  CHECK(read.status == 0);
  CHECK(read.err.empty());
  CHECK(json::parse(read.out)["plies"].size() == 2);

  const auto [setting, reason] = GENERATE(table<std::string, std::string>(
      {{"MayFly = false", "mean the rules 'no-flying --stones 3'"},
       {"May Fly: False", "mean the rules 'no-flying --stones 3'"},
       {"MayRemoveMultiple = true", "mean the rules 'tournament --stones 3'"},
       {"MayFly = perhaps", "is not supported"},
       {"FlyPieceCount = 4", "is not supported"},
       {"OneTimeUseMill = true", "is not supported"},
       {"PiecesCount = 9", "contradicts"},
       {"MayJumpOver = true", "is not understood"}}));
  const Result refused = analyse(report + setting + "\n" + moves + "\n1. a1 b6", {"--json"});
  CHECK(refused.status == 2);
  CHECK_THAT(refused.err, ContainsSubstring(reason));
  REQUIRE(objects_in(refused.out).size() == 2);
  for (const json& review : objects_in(refused.out)) CHECK(review["plies"].empty());
}

TEST_CASE("a warning says where other programs' rules differ from the database's") {
  const auto warning = [](const std::string& rules, const std::string& record) {
    const json review =
        json::parse(merels({"analyse", "-", "--json", "--rules", rules}, {record}).out);
    REQUIRE(review["error"].is_null());
    return review["warning"].is_null() ? "" : review["warning"].get<std::string>();
  };
  CHECK_THAT(warning("morabaraba", "[Variant \"Morabaraba\"] 1. a1"), ContainsSubstring("re-form"));
  CHECK(warning("morabaraba", "1. a1").empty());
  const std::string lasker = "[Variant \"Lasker Morris\"] 1. a1";
  const std::string sanmills = "lasker --flying empty-hand";
  CHECK(warning("lasker", lasker).empty());
  CHECK(warning(sanmills, lasker).empty());
  for (const std::string head : {"[Site \"Sanmill\"]\n", "MayMoveInPlacingPhase = true\n"}) {
    CHECK_THAT(warning("lasker", head + lasker), ContainsSubstring("rules '" + sanmills + "'"));
    CHECK(warning(sanmills, head + lasker).empty());
  }
  CHECK_THAT(warning("standard", "Lasker Morris evening\n1. a1"),
             ContainsSubstring("rules 'lasker'"));
  CHECK(warning("standard", "[Variant \"standard_9mm\"] 1. a1").empty());
}

TEST_CASE("an annotated record is still the same game") {
  const Result annotated = analyse(missed_mill, {"--annotate"});
  CHECK_THAT(annotated.out,
             ContainsSubstring("3. a1 {") && ContainsSubstring("gives away the win"));
  CHECK(analyse(annotated.out, {"--json"}).out == analyse(missed_mill, {"--json"}).out);
}

TEST_CASE("--player sums up one player's mistakes") {
  const json summary =
      json::parse(analyse(missed_mill + quick_win, {"--player", "ADA", "--json"}).out);
  CHECK(summary["games"] == 2);
  CHECK(summary["losses"] == 1);
  CHECK(summary["moves"] == 6);
  REQUIRE(summary["mistakes"].size() == 1);
  CHECK(summary["mistakes"][0]["move"] == "a1-a4");
  CHECK(summary["mistakes"][0]["decisive"] == false);
  check_failed(analyse(missed_mill, {"--player", "Cy"}), 2, "no game has a player called 'Cy'");
}

TEST_CASE("--limit counts from the FEN's no-progress count") {
  const auto within = [](const std::string& count) {
    const std::string fen =
        "O**@*O**/@*@*****/******O* w m s 3 0 3 0 0 0 0 0 0 0 0 " + count + " 1";
    return json::parse(
        analyse("[FEN \"" + fen + "\"] *", {"--limit", "50", "--json"}).out)["within_limit"];
  };
  CHECK(within("47") == true);
  CHECK(within("48") == false);
}

TEST_CASE("bad games and files are reported, and the others reviewed") {
  const Result result = analyse("1. g7 b4\n2. b4 *\n" + quick_win, {"--json", "absent.txt"});
  CHECK(result.status == 2);
  CHECK_THAT(result.err, ContainsSubstring("game 1, line 2: illegal move 'b4' at ply 3") &&
                             ContainsSubstring("absent.txt: cannot read"));
  const std::vector<json> reviews = objects_in(result.out);
  CHECK(reviews.at(0)["error"]["ply"] == 3);
  CHECK(reviews.at(1)["plies"].size() == 5);
  check_failed(analyse(""), 2, "holds no game");
}

TEST_CASE("a record of other rules is refused") {
  for (const char* tag : {"[Variant \"Nine Men's Morris\"]", "[Variant \"Russian Mill\"]",
                          "[Variant \"Custom\"]", "[Site \"PlayOK\"]", "[GameType \"20\"]"}) {
    const Result result = analyse(std::string(tag) + " 1. g7 *", {"--json"});
    CHECK(result.status == 2);
    CHECK(json::parse(result.out)["plies"].empty());
  }
  CHECK(analyse("[Variant \"Custom\"] 1. g7 *", {"--stones", "3"}).status == 0);
}

TEST_CASE("a PlayOK game takes the tournament database, or else gets a warning") {
  const TempFolder data;
  const Launch launch = {"[Site \"PlayOK\"] 1. 1 2 *",
                         "export XDG_DATA_HOME='" + data.path().string() + "'"};
  const Result warned = merels({"analyse", "-", "--json"}, launch);
  CHECK(warned.status == 3);
  CHECK_THAT(warned.err, ContainsSubstring("merels solve --rules tournament"));
  CHECK(json::parse(warned.out)["plies"][0]["before"] == "unknown");

  // The start's table, which marks a database as finished. Its values play no part here.
  const Table start = Folder(three_stones()).open({{0, 0, 3, 3}});
  TableHeader header = start.header();
  header.rules = parse_rules("tournament");
  header.id.subspace = {0, 0, 9, 9};
  BlockRun run;
  run.add(0, start.read_block(0));
  create_directories(data / "merels/tournament");
  write_table(data / "merels/tournament", header, {&run, 1});
  const json review = json::parse(merels({"analyse", "-", "--json"}, launch).out);
  CHECK(review["rules"] == "tournament");
  CHECK(review["warning"].is_null());
}

TEST_CASE("a tag cannot steer the terminal") {
  CHECK_THAT(analyse("[White \"\x1B[2J\"] 1. g7 *").out, StartsWith("Game 1: ?[2J - Black"));
}

}  // namespace
}  // namespace merels
