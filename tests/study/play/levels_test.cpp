// Tests the opponent's levels and seeds, in the library and in the engine.
#include <set>

#include "db/query/open.hpp"
#include "game/notation/notation.hpp"
#include "study/play/opponent.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/errors.hpp"
#include "tests/support/program.hpp"

namespace merels {
namespace {

// The standard game without any table, which is all that levels 1 to 9 need.
std::string searched_reply(const std::string& moves, int level, std::uint64_t seed) {
  static const TempFolder empty;
  const Database database((Folder(empty.path())));
  const Position position = play_moves({}, start_position({}), moves);
  return move_name({}, position, opponent_move(database, position, {level, seed}).value());
}

std::string engine_output(std::vector<std::string> options, const std::string& commands) {
  options.insert(options.begin(), {"engine", "--db", five_stones()});
  return merels(options, {.input = commands + "\n"}).out;
}

TEST_CASE("each level sees as far as its depth, whatever the seed") {
  for (std::uint64_t seed = 0; seed < 5; ++seed) {
    // Level 1 closes its own mill, but does not see the other side's coming.
    CHECK_THAT(searched_reply("a7 a1 d7 b2", 1, seed), StartsWith("g7x"));
    CHECK(searched_reply("a7 a1 d7", 1, seed) != "g7");
    for (int level = 2; level <= 4; ++level) CHECK(searched_reply("a7 a1 d7", level, seed) == "g7");
  }
}

TEST_CASE("level 10 varies with the seed, and always keeps the value") {
  const Database database(open_store(five_stones()));
  const Rules& rules = database.rules();
  std::set<std::string> games;
  for (std::uint64_t seed = 1; seed <= 6; ++seed) {
    Position position = start_position(rules);
    for (int ply = 0; ply < 12; ++ply) {
      const Move move = opponent_move(database, position, {perfect_level, seed}).value();
      REQUIRE(database.keeps(position, database.value(position).outcome, move) == true);
      position = play(position, move);
    }
    games.insert(fen(rules, position));
  }
  CHECK(games.size() == 6);
}

TEST_CASE("a seeded level 10 wins as quickly as dtw allows") {
  const Database database(open_store(three_stones()));
  Position position = start_position(database.rules());
  int plies = 0;
  for (; const auto move = opponent_move(database, position, {perfect_level, 7}); ++plies) {
    position = play(position, *move);
  }
  CHECK(plies == 23);
}

TEST_CASE("the opponent refuses an unknown level, and level 10 needs the tables") {
  const TempFolder empty;
  const Database database((Folder(empty.path())));
  const auto fault_at = [&](int level) {
    return error_from([&] { return opponent_move(database, start_position({}), {level}); }).fault();
  };
  CHECK(fault_at(0) == Fault::bad_input);
  CHECK(fault_at(11) == Fault::bad_input);
  CHECK(fault_at(10) == Fault::missing_table);
}

TEST_CASE("the engine plays the library's move, by its arguments or its options") {
  const Database database(open_store(five_stones()));
  const Rules& rules = database.rules();
  const Position position = play_moves(rules, start_position(rules), "d6 f4");
  const std::string go = "position startpos moves d6 f4\ngo";
  for (const int level : {1, 2, 6, 10}) {
    const Move move = opponent_move(database, position, {level, 5}).value();
    const auto answer = EndsWith("bestmove " + move_name(rules, position, move) + "\n");
    const std::string number = std::to_string(level);
    CHECK_THAT(engine_output({"--level", number, "--seed", "5"}, go), answer);
    std::string set = "setoption name Seed value 5\nsetoption name Level value " + number;
    set += "\nsetoption name SkillLevel value 3\n" + go;
    CHECK_THAT(engine_output({}, set), answer);
    CHECK_THAT(engine_output({}, "gbgp\n" + set), answer);
  }
}

TEST_CASE("both protocols declare Level and Seed, and values out of range are refused") {
  for (const char* protocol : {"uci", "gbgp"}) {
    CHECK_THAT(
        engine_output({"--level", "3", "--seed", "8"}, protocol),
        ContainsSubstring("option name Level type spin default 3 min 1 max 10\n") &&
            ContainsSubstring("option name Seed type spin default 8 min 0 max 2147483647\n"));
  }
  CHECK_THAT(engine_output({}, "setoption name Level value 0\ngo"),
             StartsWith("info string error: the option takes 1 to 10") &&
                 ContainsSubstring("aimovetype perfect"));
  CHECK_THAT(engine_output({}, "setoption name Seed value -1"), ContainsSubstring("error"));
  check_failed(merels({"engine", "--level", "11"}), 2, "--level");
}

TEST_CASE("a lower level keeps to searchmoves, does not call itself perfect, and needs no table") {
  CHECK_THAT(engine_output({"--level", "4"}, "go searchmoves a7"),
             EndsWith(" bestmove a7\n") && !ContainsSubstring("perfect"));
  const TempFolder empty;
  CHECK_THAT(merels({"engine", "--db", empty.path(), "--level", "3"},
                    {.input = "position startpos moves a7 a1 d7\ngo\n"})
                 .out,
             StartsWith("info string no score: ") && EndsWith("\nbestmove g7\n"));
}

}  // namespace
}  // namespace merels
