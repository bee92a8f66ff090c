// Holds what is said and played under a no-progress limit to the database that was solved for it.
#include <algorithm>
#include <array>
#include <cstdlib>
#include <nlohmann/json.hpp>

#include "db/query/open.hpp"
#include "game/notation/notation.hpp"
#include "study/play/opponent.hpp"
#include "study/search/sample/random_positions.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/program.hpp"

namespace merels {
namespace {

// With five stones and no flying, many wins need a phase of more plies than this.
constexpr int short_limit = 12;
const std::vector<std::string> five_stone_rules = {"--rules", "no-flying", "--stones", "5"};

// A data folder with that game both with and without the limit.
const std::string& data_with_limit() {
  static const TempFolder folder;
  static const std::string path = [] {
    for (const bool limited : {false, true}) {
      std::vector<std::string> command = {"solve"};
      command.insert(command.end(), five_stone_rules.begin(), five_stone_rules.end());
      if (limited) command.insert(command.end(), {"--draw-after", std::to_string(short_limit)});
      REQUIRE(merels(command, {.shell = "export XDG_DATA_HOME=" + folder.path().string()}).status ==
              0);
    }
    return folder.path().string();
  }();
  return path;
}

std::string unlimited_folder() { return data_with_limit() + "/merels/no-flying_stones-5"; }
std::string limited_folder() { return unlimited_folder() + "_draw-after-12"; }

Result run_with_data(std::vector<std::string> command, const std::string& input) {
  command.insert(command.end(), five_stone_rules.begin(), five_stone_rules.end());
  return merels(command, {input, "export XDG_DATA_HOME=" + data_with_limit()});
}

// Calls `use` with seeded positions that are won or lost without the limit, at several counts.
void for_decided_positions(const Database& database, int count, const auto& use) {
  RandomPositions random;
  constexpr std::array<Subspace, 5> spaces = {{{5, 4}, {4, 5}, {5, 5}, {5, 3}, {4, 4, 1, 1}}};
  while (count > 0) {
    Position position = random.next(spaces.at(random.below(spaces.size())));
    if (position.hands[white] == 0)
      position.quiet_plies = static_cast<int>(random.below(short_limit));
    if (!is_decided(database.value(position)) || legal_moves(database.rules(), position).empty())
      continue;
    INFO(fen(database.rules(), position));
    use(position);
    --count;
  }
}

// A win that stands under the limit, but not after the move that is best without it, although the
// next capture then comes in time.
struct Trap {
  std::string position;
  std::string tempting;
};

Trap find_trap() {
  const Database unlimited(open_store(unlimited_folder()));
  const Database limited(open_store(limited_folder()));
  RandomPositions random;
  for (;;) {
    const Position position = random.next({5, 5});
    if (limited.value(position).outcome != Outcome::win) continue;
    const RankedMove first = unlimited.moves(position).front();
    const Position next = play(position, first.move);
    if (limited.value(next).outcome == Outcome::draw && !first.move.makes_progress()) {
      return {fen(limited.rules(), position), move_name(limited.rules(), position, first.move)};
    }
  }
}

TEST_CASE("whatever is said to stand or fall under a limit does so in the limit's own database",
          "[.slow-ci]") {
  const Database limited(open_store(limited_folder()));
  for (const std::string& folder : {unlimited_folder(), five_stones()}) {
    const Database database(open_store(folder));
    std::map<std::optional<bool>, int> verdicts;
    DrawCheck check(database, {.limit = short_limit});
    for_decided_positions(database, 300, [&](const Position& position) {
      const std::optional<bool> stands =
          check.check({&position, 1}, database.value(position), 64).stands;
      ++verdicts[stands];
      if (stands) REQUIRE(*stands == is_decided(limited.value(position)));
    });
    CHECK(verdicts[true] > 50);
    CHECK(verdicts[false] > 30);
    CHECK(verdicts[std::nullopt] > 0);
  }
}

TEST_CASE("a move that is called perfect under a limit keeps the value under it") {
  const Database database(open_store(unlimited_folder()));
  const Database limited(open_store(limited_folder()));
  int perfect = 0;
  for_decided_positions(database, 300, [&](const Position& position) {
    DrawCheck check(database, {.limit = short_limit});
    const ChosenMove chosen = choose_move(check, {&position, 1}, {}).value();
    if (!chosen.perfect) return;
    ++perfect;
    REQUIRE(limited.keeps(position, limited.value(position).outcome, chosen.move) == true);
  });
  CHECK(perfect > 280);
}

TEST_CASE("the engine keeps a win that the quickest capture would lose to the limit") {
  const Trap trap = find_trap();
  const std::string commands =
      "gbgp\nsetoption name NMoveRule value 12\nposition fen " + trap.position + "\ngo";
  for (const std::string& folder : {unlimited_folder(), limited_folder()}) {
    const auto answer = [&](const std::string& more) {
      return merels({"engine", "--db", folder}, {commands + more + "\n"}).out;
    };
    CHECK_THAT(answer(""),
               ContainsSubstring("score eval 80 ") && !ContainsSubstring(trap.tempting));
    CHECK_THAT(answer(" searchmoves " + trap.tempting), !ContainsSubstring("score eval 80 "));
  }
}

TEST_CASE("the engine takes the limit's database from the data folder, unless one is named") {
  const std::string hello = "setoption name NMoveRule value 12\ngbgp\n";
  CHECK_THAT(
      run_with_data({"engine"}, hello).out,
      ContainsSubstring("database " + limited_folder() + ":") && !ContainsSubstring("certain"));
  CHECK_THAT(run_with_data({"engine", "--db", unlimited_folder()}, hello).out,
             ContainsSubstring("database " + unlimited_folder() + ":") &&
                 ContainsSubstring("merels solve --rules no-flying --stones 5 --draw-after 12\n"));
}

TEST_CASE("the engine is not perfect with a database whose limit is shorter than the game's") {
  const auto answer = [](const std::string& options) {
    return merels({"engine", "--db", limited_folder()}, {options + "go\n"}).out;
  };
  CHECK_THAT(answer(""), ContainsSubstring("perfect"));
  CHECK_THAT(answer("setoption name NMoveRule value 12\n"), ContainsSubstring("perfect"));
  CHECK_THAT(answer("setoption name NMoveRule value 13\n"), !ContainsSubstring("perfect"));
  CHECK_THAT(answer("setoption name NMoveRule value 0\n"), !ContainsSubstring("perfect"));
}

TEST_CASE("a blockade on the limit's last ply draws in Sanmill's dialect, and wins in GBGP") {
  const std::string game =
      "position fen ********/******O*/O@O@O@*@ w m s 4 0 4 0 0 0 0 0 0 0 0 11 1";
  for (const std::string& folder : {unlimited_folder(), limited_folder()}) {
    const auto answer = [&](const std::string& protocol, const std::string& go) {
      std::string commands = protocol + "\nsetoption name NMoveRule value 12\n";
      commands += game + go;
      return merels({"engine", "--db", folder}, {commands}).out;
    };
    CHECK_THAT(answer("uci", "\ngo\n"), ContainsSubstring("info score 0 "));
    CHECK_THAT(answer("uci", " moves b4-a4\ngo\n"), EndsWith("bestmove draw\n"));
    CHECK_THAT(answer("gbgp", "\ngo\n"), EndsWith("info score eval 80 pv b4-a4\nbestmove b4-a4\n"));
  }
}

TEST_CASE("a review follows the limit however it is stated") {
  const Trap trap = find_trap();
  const std::string game = "[FEN \"" + trap.position + "\"]\n1. " + trap.tempting + " *\n";
  const auto first_ply = [](const Result& result) {
    return nlohmann::json::parse(result.out).at("plies").at(0);
  };
  CHECK(first_ply(run_with_data({"analyse", "-", "--json"}, game))["after"] == "win");
  for (const std::string statement : {"NMoveRule = 12\n", "[NMoveRule \"12\"]\n", "--limit",
                                      "[Rules \"no-flying --stones 5 --draw-after 12\"]\n"}) {
    INFO(statement);
    std::vector<std::string> command = {"analyse", "-", "--json"};
    const bool is_option = statement == "--limit";
    if (is_option) command.insert(command.end(), {"--limit", "12"});
    const std::string text = is_option ? game : statement + game;
    const Result exact = run_with_data(command, text);
    CHECK(exact.status == 0);
    CHECK(first_ply(exact)["before"] == "win");
    CHECK(first_ply(exact)["after"] == "draw");
    command.insert(command.end(), {"--db", unlimited_folder()});
    const nlohmann::json checked = first_ply(run_with_data(command, text));
    CHECK(checked["after_within_limit"] != true);
    CHECK((checked["after"] == "win") == is_option);
  }
}

TEST_CASE("a review refuses a database whose limit is shorter than the record's") {
  const Result result =
      merels({"analyse", "-", "--db", limited_folder()}, {"NMoveRule = 100\n1. d6 *\n"});
  CHECK(result.status == 2);
  CHECK_THAT(result.err, ContainsSubstring("limit of 100 plies"));
}

TEST_CASE("probe says that a win is within a limit only if it is") {
  const Trap trap = find_trap();
  const auto tempting = [&](const Result& result) {
    const nlohmann::json moves = nlohmann::json::parse(result.out).at("moves");
    return *std::find_if(moves.begin(), moves.end(),
                         [&](const auto& move) { return move.at("move") == trap.tempting; });
  };
  std::vector<std::string> command = {"probe", trap.position, "--json", "--limit", "12"};
  CHECK(tempting(run_with_data(command, ""))["value"] == "draw");
  command.insert(command.end(), {"--db", unlimited_folder()});
  CHECK(tempting(run_with_data(command, ""))["within_limit"] != true);
}

TEST_CASE("the standard game's wins are kept under GBGP's limit", "[.whole-game]") {
  const char* const folder = std::getenv("MERELS_TEST_DB");
  REQUIRE(folder != nullptr);
  // The database for --draw-after 100 has only these moves as wins.
  for (const auto& [position, move] :
       {std::pair("O@O*@***/*@*@OO**/O*****O@ w m s 6 0 5 0", "d7-d6"),
        std::pair("**@O****/@*O@***O/***@@OOO w m s 6 0 5 0", "e3-d3"),
        std::pair("@*@*O@**/**OOOO*@/O@*****@ w m s 6 0 6 0", "b2-b4")}) {
    const std::string commands = std::string("gbgp\nposition fen ") + position + "\ngo\n";
    CHECK_THAT(merels({"engine", "--db", folder}, {commands}).out,
               EndsWith(std::string("\nbestmove ") + move + "\n"));
  }
}

}  // namespace
}  // namespace merels
