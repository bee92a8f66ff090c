// The commands on other boards, with optional captures, and under a limit for endings.
#include <algorithm>
#include <nlohmann/json.hpp>

#include "db/query/open.hpp"
#include "game/notation/notation.hpp"
#include "study/play/draw_check.hpp"
#include "study/search/sample/random_positions.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/program.hpp"

namespace merels {
namespace {

using nlohmann::json;

const std::string limited_rules = "five-mens --ending-draw-after 4";

const std::string& data_folder_of_boards() {
  static const TempFolder folder;
  static const std::string path = [] {
    for (const std::string rules :
         {"three-mens", "five-mens", "five-mens --capture may", "seven-mens --stones 4",
          "sesotho --stones 3", limited_rules.c_str()}) {
      const Launch launch = {.shell = "export XDG_DATA_HOME=" + folder.path().string()};
      REQUIRE(merels({"solve", "--rules", rules}, launch).status == 0);
    }
    return folder.path().string();
  }();
  return path;
}

Result with_boards(const std::vector<std::string>& command, const std::string& input = "") {
  return merels(command, {input, "export XDG_DATA_HOME=" + data_folder_of_boards()});
}

Database opened(const std::string& name) {
  return Database(open_store(data_folder_of_boards() + "/merels/" + name));
}

TEST_CASE("a best line on any board is reviewed without a mistake, and its annotation reads back") {
  const std::string rules = GENERATE("three-mens", "five-mens --capture may",
                                     "seven-mens --stones 4", "sesotho --stones 3");
  CAPTURE(rules);
  const json start =
      json::parse(with_boards({"probe", "start", "--line", "--json", "--rules", rules}).out);
  std::string moves;
  for (const json& move : start["line"]) moves += move.get<std::string>() + " ";
  const Result annotated = with_boards({"analyse", "-", "--annotate", "--rules", rules}, moves);
  const Result reviewed = with_boards({"analyse", "-", "--json"}, annotated.out);
  REQUIRE(reviewed.status == 0);
  const json review = json::parse(reviewed.out);
  CHECK(review["rules"] == start["rules"]);
  CHECK(review["plies"].size() == start["line"].size());
  CHECK(review["plies"][0]["before"] == start["value"]);
  CHECK(review["decisive_ply"].is_null());
}

TEST_CASE("a limit's database is used while a placement's capture is pending") {
  const std::string commands =
      "uci\nsetoption name EndgameNMoveRule value 4\nposition startpos moves b6 b2 d6 d2 f6\ngo\n";
  const auto last_line = [&](const std::string& rules) {
    const std::string out = with_boards({"engine", "--rules", rules}, commands).out;
    CHECK_THAT(out, !ContainsSubstring("do not include"));
    return out.substr(out.rfind("score"));
  };
  CHECK(last_line("five-mens") == last_line(limited_rules));
}

TEST_CASE("mistakes about a board are explained by the nearest game") {
  CHECK_THAT(with_boards({"probe", "--rules", "five-mens", "--moves", "d4"}).err,
             ContainsSubstring("'seven-mens'"));
  CHECK_THAT(with_boards({"probe", "--moves", "a7 d4"}).err, EndsWith("has no point 'd4'\n"));
  CHECK_THAT(with_boards({"solve", "--board", "six"}).err,
             ContainsSubstring("five-mens or six-mens"));
}

TEST_CASE("both captures of a double mill may be declined, but not only the first") {
  const Rules rules = parse_rules("seven-mens --capture may --double-mill two");
  const auto after = [&](const std::string& last) {
    return play_moves(rules, start_position(rules), "d6 b6 d5 f6 d3 b2 " + last);
  };
  CHECK(after("d4x-x-") == after("d4x-"));
  CHECK_THROWS_WITH(after("d4x-xb6"), ContainsSubstring("comes last"));
}

TEST_CASE("info counts the tables of reachable positions, and misses one") {
  const TempFolder temp;
  REQUIRE(merels({"solve", "--rules", "three-mens", "--reachable", "--db", temp / "db"}).status ==
          0);
  const auto info = [&] {
    return json::parse(merels({"info", "--json", "--db", temp / "db"}).out)[0];
  };
  CHECK(info()["reachable"] == true);
  CHECK(info()["complete"] == true);
  REQUIRE(std::filesystem::remove(temp / "db/3-3-0-0.reachable.mrl"));
  CHECK(info()["tables_missing"] == 1);
  CHECK_THAT(merels({"info", "--db", temp / "db"}).out, ContainsSubstring(" --reachable"));
}

TEST_CASE("moves are mirror images only under the board's own symmetries") {
  const auto classes = [](const std::string& rules) {
    const json moves =
        json::parse(with_boards({"probe", "start", "--json", "--rules", rules}).out)["moves"];
    return std::count_if(moves.begin(), moves.end(),
                         [](const json& move) { return move["same_as"].is_null(); });
  };
  CHECK(classes("three-mens") == 3);
  CHECK(classes("five-mens") == 2);
  CHECK(classes("seven-mens --stones 4") == 5);
  CHECK(classes("sesotho --stones 3") == 7);
}

TEST_CASE("a season joins openings that differ by the exchange of a board's two rings") {
  const std::string head = "[Variant \"Five Men's Morris\"]\n[White \"Ada\"]\n[Black \"Bo\"]\n";
  const Result result =
      with_boards({"season", "-", "--player", "Bo"},
                  head + "1. b6 c3 2. d6 e3 *\n" + head + "1. c5 b2 2. d5 f2 *\n");
  CHECK(result.status == 0);
  CHECK_THAT(result.out, ContainsSubstring("   b   c   d   e   f\n") &&
                             ContainsSubstring("e3 (loses, 2 times)"));
}

TEST_CASE("a sheet of puzzles draws only the board's points") {
  const std::string html =
      with_boards({"puzzles", "--rules", "three-mens", "--count", "1", "--html"}).out;
  CHECK_THAT(html, ContainsSubstring("M0 0L60 60") && ContainsSubstring(">c</text>") &&
                       !ContainsSubstring(">b</text>"));
}

TEST_CASE("other programs' games are refused on a board that they cannot show") {
  const Result result =
      with_boards({"analyse", "-", "--format", "openspiel", "--rules", "five-mens"}, "3, 4, 5\n");
  CHECK(result.status == 2);
  CHECK_THAT(result.err,
             ContainsSubstring("openspiel has 24 points, and cannot show the board 'six'"));
}

TEST_CASE("the engine reads and plays x-") {
  const auto answer = [](const std::string& commands) {
    return with_boards({"engine", "--rules", "five-mens --capture may"}, commands + "\n").out;
  };
  const std::string opening = "position startpos moves b6 c3 d6 e3";
  CHECK_THAT(answer(opening + " f6\ngo searchmoves x-"), EndsWith("bestmove x-\n"));
  CHECK_THAT(answer(opening + " f6 x-\nd"), ContainsSubstring(" b p p 3 2 2 3 "));
  CHECK_THAT(answer("gbgp\n" + opening + "\ngo searchmoves f6x-"), EndsWith("bestmove f6x-\n"));
  CHECK_THAT(answer("uci"), ContainsSubstring("Sanmill cannot show the board 'six'"));
}

// A position that is won without the limit for endings, and drawn with it.
std::string spoilt_win() {
  const Database unlimited = opened("five-mens");
  const Database limited = opened("five-mens_ending-draw-after-4");
  RandomPositions random(1, limited.rules().board());
  for (;;) {
    const Position position = random.next({5, 4});
    if (unlimited.value(position).outcome == Outcome::win &&
        limited.value(position).outcome == Outcome::draw) {
      return fen(limited.rules(), position);
    }
  }
}

TEST_CASE("EndgameNMoveRule uses the database that was solved with --ending-draw-after") {
  const std::string go = "position fen " + spoilt_win() + "\ngo\n";
  const auto answer = [&](const std::string& rules, const std::string& commands) {
    return with_boards({"engine", "--rules", rules}, commands).out;
  };
  const std::string option = "setoption name EndgameNMoveRule value ";
  CHECK_THAT(answer("five-mens", go), ContainsSubstring("info score 80 "));
  CHECK_THAT(answer("five-mens", option + "4\nuci\n" + go),
             ContainsSubstring("rules '" + limited_rules) && ContainsSubstring("info score 0 "));
  CHECK_THAT(answer("five-mens", option + "6\nuci\n"),
             ContainsSubstring("solve --rules five-mens --ending-draw-after 6\n"));
  CHECK_THAT(
      answer(limited_rules, "uci\n"),
      ContainsSubstring("EndgameNMoveRule type spin default 4 ") && !ContainsSubstring("shorter"));
  CHECK_THAT(answer(limited_rules, option + "6\nuci\n"),
             ContainsSubstring("4 plies with three stones is shorter"));
}

TEST_CASE("a record that states a limit for endings is valued by that limit's database") {
  const std::string game = "[FEN \"" + spoilt_win() + "\"]\n*\n";
  for (const std::string& statement :
       {std::string("EndgameNMoveRule = 4\n"), "[Rules \"" + limited_rules + "\"]\n"}) {
    const json review = json::parse(
        with_boards({"analyse", "-", "--json", "--rules", "five-mens"}, statement + game).out);
    CHECK(review["rules"] == limited_rules);
    CHECK(review["value"] == "draw");
  }
  const std::string folder = opened("five-mens_ending-draw-after-4").store().path().string();
  CHECK_THAT(with_boards({"analyse", "-", "--db", folder}, "EndgameNMoveRule = 10\n" + game).err,
             ContainsSubstring("the database has the limit of 4 plies with three stones"));
}

TEST_CASE("what is said to stand or fall under a limit for endings does so in its own database") {
  const Database unlimited = opened("five-mens");
  const Database limited = opened("five-mens_ending-draw-after-4");
  CHECK(!DrawCheck(limited, {.endgame_limit = 4}).adds_rules());
  CHECK(DrawCheck(limited, {.limit = 4}).adds_rules());
  DrawCheck check(unlimited, {.endgame_limit = 4});
  RandomPositions random(1, limited.rules().board());
  int fallen = 0;
  for (int i = 0; i < 300; ++i) {
    const Position position = random.next({5, 3 + i % 3});
    const CheckedValue checked = check.check({&position, 1}, unlimited.value(position));
    if (!checked.stands) continue;
    REQUIRE(checked.under_rules().outcome == limited.value(position).outcome);
    fallen += *checked.stands ? 0 : 1;
  }
  CHECK(fallen > 10);
}

TEST_CASE("a folder is found under the name that its rules had before") {
  const TempFolder data;
  const Launch launch = {.shell = "export XDG_DATA_HOME=" + data.path().string()};
  const std::string old = (data / "merels/morabaraba_full-board-loss").string();
  REQUIRE(merels({"solve", "--rules", "twelve-mens", "--max-total", "6", "--db", old}).status == 0);
  CHECK(json::parse(
            merels({"info", "--rules", "twelve-mens", "--json"}, launch).out)[0]["folder"] == old);
}

}  // namespace
}  // namespace merels
