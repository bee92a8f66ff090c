// Tests `probe` and `analyse` on the files of other programs.
#include "tests/support/catch.hpp"
#include "tests/support/program.hpp"

namespace merels {
namespace {

Result run_on_text(std::vector<std::string> arguments, const std::string& input) {
  arguments.insert(arguments.end(), {"--db", three_stones()});
  return merels(arguments, {.input = input});
}

// White a4 d5 c3 and Black d6 f4 e3, which White wins in three plies.
const std::string fork_fen = "O**@*O**/@*@*****/******O* w m s 3 0 3 0";
const std::string fork_malom =
    "0,-1,-1,-1,-1,-1,-1,-1,-1,-1,1,-1,1,-1,-1,-1,-1,-1,0,-1,-1,1,-1,0,0,0,0,2,9,9,3,3,False,malom";

TEST_CASE("a list of positions needs no header, and may have comments") {
  const std::string list = fork_fen + " # fork\r\n\r\n（第二）\r\n" + fork_malom +
                           "\r\n,,,,,,,,,,,,,,,,,,,,\r\n.......W.B.B.....W..B.W.|W|9|9\r\n";
  const std::string answer = ",value,dtc,dtw,error\n" + fork_fen + " # fork,win,3,3,\n\"" +
                             fork_malom + "\",win,3,3,\n.......W.B.B.....W..B.W.|W|9|9,win,3,3,\n";
  for (const char* top : {"", "\xEF\xBB\xBF# name, position\n", "FEN\n// studies\n"}) {
    const Result result = run_on_text({"probe", "--batch", "-"}, top + list);
    CHECK(result.status == 0);
    CHECK(result.err.empty());
    CHECK_THAT(result.out, EndsWith(answer));
  }
}

TEST_CASE("no line of a list is dropped in silence") {
  const Result result =
      run_on_text({"probe", "--batch", "-"}, "# a\nOOps\nstart\noops\n#N/A\n" + fork_fen + ",d6\n");
  CHECK(result.status == 2);
  CHECK_THAT(result.err, ContainsSubstring("from line 2 to the first row was skipped") &&
                             ContainsSubstring("3 rows have no answer"));
  for (const char* damaged : {"#REF!,1,0,malom2\n", "Ada|W|9|9\n"}) {
    CHECK_THAT(run_on_text({"probe", "--batch", "-"}, damaged + fork_fen).err,
               ContainsSubstring("1 row has no answer; the first is line 1"));
  }
  CHECK_THAT(run_on_text({"probe", "--batch", "-"}, "Start\nid,moves\n1,a1\n").out,
             StartsWith("id,moves,value"));
}

TEST_CASE("ambiguous numbers are refused until --format is given") {
  check_failed(run_on_text({"analyse", "-"}, "21, 3"), 2, "--format");
  check_failed(run_on_text({"probe", "--moves", "21, 3"}, ""), 2, "--format");
  check_failed(run_on_text({"analyse", "-", "--format", "go"}, "21, 3"), 2, "the formats are");
  CHECK(run_on_text({"analyse", "-", "--format", "openspiel"}, "21, 3").out ==
        run_on_text({"analyse", "-"}, "a1 b6").out);
  CHECK(run_on_text({"probe", "--moves", "21, 3", "--format", "playok"}, "").out ==
        run_on_text({"probe", "--moves", "f2 g7"}, "").out);
  CHECK_THAT(run_on_text({"probe", "--batch", "-", "--format", "openspiel"}, "moves\n21, 21\n").out,
             ContainsSubstring("a1xa1"));
}

TEST_CASE("with --format, each line of a list may be a game's numbers") {
  const auto batch = [](const char* format, const std::string& text) {
    return run_on_text({"probe", "--batch", "-", "--format", format}, text).out;
  };
  const std::string values = "win,1,1,\n";  // after g7 b4 g4 d3
  CHECK(batch("openspiel", "# run 1\n[2, 10, 14, 16]\n# end\n") ==
        "moves,value,dtc,dtw,error\n\"[2, 10, 14, 16]\"," + values);
  CHECK_THAT(batch("playok", "3, 11, 15, 17\n1. 3 11 2. 15 17\n"),
             EndsWith("17\"," + values + "1. 3 11 2. 15 17," + values));
  check_failed(run_on_text({"probe", "2, 10", "--format", "openspiel"}, ""), 2, "--moves");
}

TEST_CASE("each line of an NMM_LLM file is a game") {
  const std::string game =
      R"({"white_player": "\u00c9mile \"E\"", "black_player": null, "result_raw": "0-1", "moves": [{"notation": "a1", "color": "W"}, {"notation": "B6"}]})";
  const std::string twice =
      R"({"moves": [{"notation": "a1", "color": "W"}, {"notation": "d1", "color": "W"}]})";
  const Result result = run_on_text({"analyse", "-", "--annotate"},
                                    game.substr(0, 50) + "\n\n" + twice + "\n" + game + "\n");
  CHECK(result.status == 2);
  CHECK_THAT(result.err, ContainsSubstring("game 1, line 1: the game is not valid JSON") &&
                             ContainsSubstring("game 2, line 3: White moves twice"));
  CHECK_THAT(result.out,
             ContainsSubstring("[White \"Émile \\\"E\\\"\"]\n[Result \"0-1\"]\n\n1. a1 {") &&
                 ContainsSubstring("} b6 {"));
  check_failed(run_on_text({"analyse", "-"}, R"({"puzzles": [{"moves": [{"notation": "a1"}]}]})"),
               2, "not a game record");
}

TEST_CASE("NMM_LLM's games may be the items of an array") {
  const std::string game = R"("white_player": "A \"}\\", "moves": [{"notation": "a1"}])";
  const std::string lines = run_on_text({"analyse", "-"}, "{" + game + "}\n{" + game + "}").out;
  CHECK_THAT(lines, ContainsSubstring("Game 2: A \"}\\ - Black"));
  const std::string one_line = "[{" + game + "}, {" + game + "}]";
  const std::string indented = "[\n {\n" + game + "\n },\n {\n" + game + "\n }\n]\n";
  for (const std::string& array : {one_line, indented}) {
    const Result result = run_on_text({"analyse", "-"}, array);
    CHECK(result.status == 0);
    CHECK(result.out == lines);
  }
}

TEST_CASE("an NMM_LLM game keeps its start and its source") {
  const std::string moves =
      R"("moves": [{"notation": "a4-c4", "board_fen_before": ".......W.B.B.....W..B.W.|W|9|9"}])";
  CHECK(run_on_text({"analyse", "-"}, "{\n  " + moves + "\n}\n").status == 0);
  CHECK_THAT(run_on_text({"analyse", "-"}, R"({"source": "playok", )" + moves + "}").err,
             ContainsSubstring("tournament"));
}

}  // namespace
}  // namespace merels
