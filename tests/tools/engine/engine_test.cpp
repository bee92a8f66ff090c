// Tests `merels engine` over both of its protocols.
#include "tests/support/catch.hpp"
#include "tests/support/program.hpp"

namespace merels {
namespace {

const std::string fork = "O**@*O**/@*@*****/******O* w m s 3 0 3 0 0 0 0 0 0 0 0 ";

std::string engine(const std::string& commands, const std::string& folder = three_stones()) {
  const Result result = merels({"engine", "--db", folder}, {.input = commands + "\n"});
  CHECK(result.status == 0);
  return result.out;
}

TEST_CASE("in UCI a capture is a move of its own, and scores are White's") {
  CHECK_THAT(engine("uci\nisready"), StartsWith("id name Merels") && EndsWith("uciok\nreadyok\n"));
  CHECK(engine("position startpos moves g7 b4 g4 d3\ngo") ==
        "info score 80 aimovetype perfect bestmove g1\n");
  CHECK_THAT(engine("position startpos moves g7 b4 g4 d3 g1\ngo"),
             EndsWith("bestmove xb4\n") || EndsWith("bestmove xd3\n"));
  CHECK(engine("position startpos moves g7 b4 g4 d3 g1 xb4\r\ngo\r\nquit\ngo") ==
        "info score 80 aimovetype perfect bestmove none\n");
  CHECK_THAT(engine("position startpos moves g7 b4 g4 d3\nanalyze"),
             StartsWith("info analysis g1=win(80 in 1 steps) "));
  CHECK_THAT(engine("go topn 2"), StartsWith("info topn rank 1 ") && ContainsSubstring("rank 2 "));
}

TEST_CASE("in GBGP a move includes its captures, and scores are the engine's") {
  const std::string hello = engine("gbgp");
  CHECK_THAT(hello, EndsWith("gbgpok\n"));
  const auto answer = [&](const std::string& commands) {
    return engine("gbgp\nnewgame\n" + commands).substr(hello.size());
  };
  CHECK(answer("position pos w:wg7,g4:bb4,d3:3\ngo searchmoves g1xd3 a1 movetime 5") ==
        "info score win 1 pv g1xd3\nbestmove g1xd3\n");
  CHECK_THAT(answer("position startpos\ngo"), StartsWith("info score win 12 "));
  CHECK_THAT(answer("position startpos moves g7 b4 g4 d3 g1"), ContainsSubstring("must name"));
  CHECK_THAT(answer("go ponder\nisready\nponderhit"), StartsWith("readyok\ninfo score"));
}

TEST_CASE("a blocked player has no move") {
  CHECK(engine("position fen ********/********/@O@O@O@O w m s 4 0 4 0\ngo", five_stones()) ==
        "info score -80 aimovetype perfect bestmove none\n");
}

TEST_CASE("the engine gives no move after an illegal one, under other rules, or without tables") {
  const auto check_refused = [](const std::string& answer, const std::string& reason) {
    CHECK_THAT(answer, ContainsSubstring(reason) && EndsWith("\nbestmove none\n"));
  };
  check_refused(engine("position startpos moves g7 g7\ngo"), "illegal move 'g7' at ply 2");
  check_refused(engine("setoption name onetimeusemill value true\ngo"),
                "OneTimeUseMill 'true' is unsupported");
  CHECK_THAT(engine("setoption name MayFly value false\nsetoption name MayFly value true\ngo"),
             ContainsSubstring("unsupported") && ContainsSubstring("perfect bestmove"));
  CHECK_THAT(engine("setoption name SkillLevel value 3"), ContainsSubstring("no effect"));
  CHECK_THAT(engine("dance"), ContainsSubstring("unknown command"));
  const TempFolder empty;
  check_refused(engine("go", empty.path()), "there are no tables");
}

TEST_CASE("the engine keeps the draw rules that it is given") {
  const std::string limit = "setoption name NMoveRule value 50\nposition fen " + fork;
  CHECK_THAT(engine(limit + "47 1\ngo"), StartsWith("info score 80 "));
  CHECK_THAT(engine(limit + "48 1\ngo"), StartsWith("info score 0 "));
  CHECK_THAT(engine(limit + "50 1\ngo"), EndsWith("bestmove draw\n"));
}

TEST_CASE("in UCI the draw rules are off until a client sets them") {
  const std::string hello = engine("uci");
  CHECK_THAT(hello, ContainsSubstring("name NMoveRule type spin default 0 "));
  CHECK_THAT(hello, ContainsSubstring("name EndgameNMoveRule type spin default 0 "));
  CHECK_THAT(hello, ContainsSubstring("name ThreefoldRepetitionRule type check default false\n"));
  const std::string at_limit = "position fen " + fork + "100 1\ngo";
  CHECK_THAT(engine(at_limit), StartsWith("info score 80 "));
  const std::string longer = "setoption name N Move Rule value 200\n";
  CHECK_THAT(engine(longer + at_limit), StartsWith("info score 80 "));
  CHECK_THAT(engine(longer + "setoption name EndgameNMoveRule value 100\n" + at_limit),
             EndsWith("bestmove draw\n"));
}

TEST_CASE("in GBGP the limit of 100 plies holds until a client changes it") {
  const auto at_count = [](const std::string& count) {
    return "position fen " + fork + count + " 1\ngo";
  };
  CHECK_THAT(engine("gbgp\n" + at_count("97")), ContainsSubstring("info score win "));
  CHECK_THAT(engine("gbgp\n" + at_count("98")), ContainsSubstring("info score eval 0 pv "));
  CHECK_THAT(engine("gbgp\n" + at_count("100")), EndsWith("bestmove none\n"));
  CHECK_THAT(engine("gbgp\nsetoption name NMoveRule value 0\n" + at_count("100")),
             ContainsSubstring("info score win "));
}

TEST_CASE("each protocol counts repetitions in its own way") {
  const std::string round = " a4-a1 d6-f6 a1-a4 f6-d6";
  const std::string twice = "position fen " + fork + "0 1 moves" + round + round;
  CHECK_THAT(engine("gbgp\n" + twice + "\ngo"), EndsWith("bestmove none\n"));
  const std::string counting = "setoption name ThreefoldRepetitionRule value on\n";
  CHECK_THAT(engine(counting + twice + "\ngo"), StartsWith("info score 80 "));
  CHECK_THAT(engine(counting + twice + " a4-a1\ngo"), EndsWith("bestmove draw\n"));
  CHECK_THAT(engine(twice + " a4-a1\ngo"), !EndsWith("bestmove draw\n"));
  // Sanmill leaves out the FEN's position even in mid-count, and the one after a placement.
  CHECK_THAT(engine(counting + "position fen " + fork + "8 1 moves" + round + round + "\ngo"),
             StartsWith("info score 80 "));
  const std::string placed = "position startpos moves a4 d6 d5 g1 c3 b2" + round + round + "\ngo";
  CHECK_THAT(engine(counting + placed), !EndsWith("bestmove draw\n"));
  CHECK_THAT(engine("gbgp\n" + placed), EndsWith("bestmove none\n"));
}

TEST_CASE("a move that repeats a position for the third time is valued as a draw") {
  // White threatens to close a mill on g1, and e3-c3 does not stop it.
  const std::string round = " b2-d2 c3-e3 d2-b2 e3-c3";
  const std::string game = "gbgp\nposition pos w:wg7,g4,b2:bc3,d6,f4:10 moves" + round;
  CHECK_THAT(engine(game + " b2-d2 c3-e3 d2-b2\ngo searchmoves e3-c3 e3-e4"),
             EndsWith("info score eval 0 pv e3-c3\nbestmove e3-c3\n"));
}

TEST_CASE("options are read as Sanmill reads them") {
  for (const std::string option :
       {"May Fly value 1", "mayfly value ON", "MayFly value yes", "Has Diagonal Lines value 0",
        "OneTimeUseMill value no", "PieceCount value 3", "Board Full Action value 4",
        "Threefold Repetition Rule value on"}) {
    CHECK(engine("setoption name " + option).empty());
  }
  for (const std::string option : {"May Fly value off", "MayFly value maybe", "Piece Count value 9",
                                   "One Time Use Mill value 1", "BoardFullAction value 5"}) {
    CHECK_THAT(engine("setoption name " + option + "\ngo"),
               ContainsSubstring("unsupported") && EndsWith("\nbestmove none\n"));
  }
}

// Options depend only on the rules, so these engines need no tables.
std::string engine_for(const std::string& rules, const std::string& commands) {
  return merels({"engine"}, {.input = commands + "\n", .shell = "set -- \"$@\" " + rules}).out;
}

TEST_CASE("the rule for a full board must be the database's") {
  const std::string draws = "--rules morabaraba";
  const std::string loses = draws + " --full-board loss";
  const std::string action = "setoption name BoardFullAction value ";
  const std::string twelve = "setoption name TwelveMensMorris value true";
  CHECK(engine_for(draws, action + "4").empty());
  CHECK(engine_for(loses, action + "0\n" + twelve).empty());
  CHECK_THAT(engine_for(draws, action + "0"), ContainsSubstring("unsupported"));
  CHECK_THAT(engine_for(draws, twelve), ContainsSubstring("unsupported"));
  CHECK_THAT(engine_for(loses, action + "4"), ContainsSubstring("unsupported"));
  CHECK_THAT(engine_for(loses, action + "2"), ContainsSubstring("unsupported"));
}

TEST_CASE("Sanmill's Lasker Morris is the game that flies with an empty hand") {
  const std::string lasker = "--stones 3 --move-while-placing yes";
  const std::string options =
      "uci\nsetoption name MayFly value true\nsetoption name MayMoveInPlacingPhase value true\n"
      "position startpos moves a1 d6\ngo";
  CHECK_THAT(engine_for(lasker, options),
             ContainsSubstring("use --rules lasker --stones 3 --flying empty-hand") &&
                 ContainsSubstring("MayFly 'true' is unsupported"));
  const std::string sanmills = lasker + " --flying empty-hand";
  CHECK_THAT(engine_for(sanmills, options),
             !ContainsSubstring("warning") && !ContainsSubstring("unsupported"));
  CHECK_THAT(engine_for(sanmills, options + " searchmoves a1-g7"),
             ContainsSubstring("none of the searchmoves is legal"));
}

TEST_CASE("the engine names its database in both protocols") {
  const std::string line =
      "\ninfo string database " + three_stones() + ": rules 'standard --stones 3'";
  CHECK_THAT(engine("uci"), ContainsSubstring(line));
  CHECK_THAT(engine("gbgp"), ContainsSubstring(line));
}

TEST_CASE("the engine does not obey the front of a line that is too long") {
  CHECK_THAT(engine("position startpos moves g7" + std::string(1 << 20, ' ') + "g4\ngo"),
             ContainsSubstring("too long") && EndsWith("\nbestmove none\n"));
}

}  // namespace
}  // namespace merels
