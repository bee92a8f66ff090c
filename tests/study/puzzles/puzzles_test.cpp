// Tests `merels puzzles`. Its puzzles are checked against their definition with nothing but the
// legal moves and the values of positions.
#include <algorithm>
#include <cstdlib>
#include <nlohmann/json.hpp>
#include <set>

#include "db/index/symmetry.hpp"
#include "db/query/open.hpp"
#include "game/notation/notation.hpp"
#include "game/records/replay.hpp"
#include "study/puzzles/puzzle.hpp"
#include "system/text.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/program.hpp"

namespace merels {
namespace {

using nlohmann::json;

Result puzzles(const std::string& database, std::vector<std::string> options,
               const std::string& input = "") {
  options.insert(options.begin(), {"puzzles", "--db", database});
  return merels(options, {input});
}

std::vector<json> puzzles_in(const Result& result) {
  INFO(result.err);
  REQUIRE(result.status == 0);
  std::vector<json> list;
  for (const std::string_view line : words(result.out, "\n")) list.push_back(json::parse(line));
  return list;
}

Outcome outcome_after(const Database& database, const Position& position, const Move& move) {
  return opposite(database.value(play(position, move), Metric::outcome).outcome);
}

std::vector<Move> sound_moves(const Database& database, const Position& position) {
  const Outcome outcome = database.value(position, Metric::outcome).outcome;
  std::vector<Move> moves = legal_moves(database.rules(), position);
  std::erase_if(
      moves, [&](const Move& move) { return outcome_after(database, position, move) != outcome; });
  return moves;
}

// How many moves keep the value, if the choice of the stone is left aside.
std::size_t sound_ways(const Database& database, const Position& position) {
  std::set<std::pair<Point, Point>> ways;
  for (const Move& move : sound_moves(database, position)) ways.emplace(move.from, move.to);
  return ways.size();
}

void check_last_move(const Database& database, const Position& position, const json& puzzle) {
  const Rules& rules = database.rules();
  std::set<std::string> sound;
  for (const Move& move : sound_moves(database, position)) {
    sound.insert(move_name(rules, position, move));
  }
  CHECK(sound_ways(database, position) == 1);
  CHECK(sound.contains(puzzle["solution"].back()));
  CHECK(sound == puzzle["last_moves"].get<std::set<std::string>>());
  if (sound.size() > 1) return;
  const Position end = play_moves(rules, position, *sound.begin());
  for (const Move& reply : sound_moves(database, end)) {
    CHECK(sound_ways(database, play(end, reply)) != 1);
  }
}

// A reply keeps the value. In a win, no reply that also leaves an only move holds out longer.
void check_reply(const Database& database, const Position& position, const Move& reply) {
  const std::vector<Move> sound = sound_moves(database, position);
  CHECK(std::count(sound.begin(), sound.end(), reply) == 1);
  for (const Move& other : sound) {
    if (sound_ways(database, play(position, other)) != 1) continue;
    CHECK(database.value(play(position, other)).dtw <= database.value(play(position, reply)).dtw);
  }
}

void check_try(const Database& database, const Position& position, const json& tempting) {
  const Rules& rules = database.rules();
  const Move move = parse_move(rules, position, tempting["move"].get<std::string>());
  const Outcome outcome = outcome_after(database, position, move);
  CHECK(outcome < database.value(position).outcome);
  CHECK(tempting["value"] == to_string(outcome));
  const Position next = play(position, move);
  const Move refutation = parse_move(rules, next, tempting["refutation"].get<std::string>());
  CHECK(outcome_after(database, next, refutation) == opposite(outcome));
}

// Returns the symmetry keys of the positions that the solver meets.
std::vector<std::uint64_t> check_puzzle(const Database& database, const json& puzzle) {
  INFO(puzzle.dump());
  const Rules& rules = database.rules();
  Position position = parse_position(rules, puzzle["position"].get<std::string>());
  CHECK(to_string(database.value(position).outcome) == (puzzle["kind"] == "win" ? "win" : "draw"));
  check_try(database, position, puzzle["try"]);
  const std::vector<std::string> line = puzzle["solution"];
  REQUIRE(line.size() % 2 == 1);
  std::vector<std::uint64_t> keys = {symmetry_key(standard_board, position)};
  for (std::size_t ply = 0; ply + 1 < line.size(); ply += 2) {
    const Move move = parse_move(rules, position, line[ply]);
    CHECK(sound_moves(database, position) == std::vector{move});
    position = play(position, move);
    const Move reply = parse_move(rules, position, line[ply + 1]);
    check_reply(database, position, reply);
    position = play(position, reply);
    keys.push_back(symmetry_key(standard_board, position));
  }
  check_last_move(database, position, puzzle);
  return keys;
}

void check_reached(const Rules& rules, const json& puzzle) {
  Position position = start_position(rules);
  for (const json& move : puzzle["game"]) {
    position = play(position, parse_move(rules, position, move.get<std::string>()));
  }
  CHECK(fen(rules, position) == puzzle["position"].get<std::string>());
}

std::vector<json> checked_puzzles(const std::string& path, std::vector<std::string> options) {
  options.emplace_back("--json");
  std::vector<json> list = puzzles_in(puzzles(path, options));
  const Database database(open_store(path));
  std::set<std::uint64_t> seen;
  for (const json& puzzle : list) {
    for (const std::uint64_t key : check_puzzle(database, puzzle)) CHECK(seen.insert(key).second);
    check_reached(database.rules(), puzzle);
  }
  return list;
}

TEST_CASE("puzzles are sound, reached by play, and all different") {
  const std::vector<json> list = checked_puzzles(five_stones(), {"--count", "12"});
  CHECK(list.size() == 12);
  std::set<std::string> kinds;
  int quiet = 0;
  int long_lines = 0;
  for (const json& puzzle : list) {
    kinds.insert(puzzle["kind"].get<std::string>());
    quiet += puzzle["solution"][0].get<std::string>().find('x') == std::string::npos ? 1 : 0;
    long_lines += puzzle["solution"].size() >= 3 ? 1 : 0;
  }
  CHECK(kinds == std::set<std::string>{"save", "win"});
  CHECK(quiet >= 10);
  CHECK(long_lines >= 6);
}

TEST_CASE("puzzles have the kind, phase and difficulty that are asked for") {
  const std::string kind = GENERATE("win", "save");
  const std::vector<json> list = checked_puzzles(
      five_stones(), {"--count", "2", "--kind", kind, "--phase", "moving", "--difficulty", "2-4"});
  CHECK(list.size() == 2);
  for (const json& puzzle : list) {
    CHECK(puzzle["kind"] == kind);
    CHECK(words(puzzle["position"].get<std::string>()).at(2) == "m");
    CHECK((puzzle["difficulty"] >= 2 && puzzle["difficulty"] <= 4));
  }
}

TEST_CASE("a seed fixes the puzzles, on a folder and a compact file, and on any threads") {
  const TempFolder folder;
  const std::string tables = folder / "tables";
  const std::string compact = folder / "small.mrlz";
  REQUIRE(merels({"solve", "--db", tables, "--rules", "no-flying", "--stones", "3,4"}).status == 0);
  REQUIRE(merels({"pack", "--db", tables, "--to", compact, "--without-distance"}).status == 0);
  const std::vector<json> first = checked_puzzles(tables, {"--count", "2", "--seed", "5"});
  CHECK(first.size() == 2);
  CHECK(first == checked_puzzles(compact, {"--count", "2", "--seed", "5"}));
  CHECK(first != checked_puzzles(tables, {"--count", "2", "--seed", "6"}));
  for (const std::string threads : {"1", "3"}) {
    CHECK(first ==
          puzzles_in(merels({"puzzles", "--db", tables, "--count", "2", "--seed", "5", "--json"},
                            {.shell = "export OMP_NUM_THREADS=" + threads})));
  }
}

TEST_CASE("the difficulty of a puzzle is the depth that finds all its moves") {
  const Rules rules;
  const auto difficulty = [&](const char* moves, const char* key) {
    const Position position = play_moves(rules, start_position(rules), moves);
    const Move move = parse_move(rules, position, key);
    return difficulty_of(rules, position, {{move}, {move}});
  };
  // A move that allows a mill for nothing is never the search's choice.
  CHECK(difficulty("a7 d6 d7", "c3") == highest_difficulty);

  // Closing the last mill takes one ply to see, stopping it two, and making two threats three.
  const Database database(open_store(three_stones()));
  const auto rating = [&](const char* stones) {
    return puzzle_at(database, parse_position(database.rules(), stones)).value().difficulty;
  };
  CHECK(rating("********/**@@@OO*/**O***** b m s 3 0 3 0") == 1);
  CHECK(rating("********/*O**O@@*/******** w p p 2 1 2 1") == 2);
  CHECK(rating("**@*O***/**@O****/**@***O* w m s 3 0 3 0") == 3);
}

// White misses the mill at g1, and in the second game its mirror image.
const std::string own_games =
    "[White \"Ada <b>&\x1b[2J\"]\n[Black \"Bo\"]\n1. g7 d1 2. g4 d3 3. a1 g1 *\n\n"
    "[White \"ada  <B>&\x1b[2j\"]\n[Black \"Cy\"]\n1. a7 d1 2. a4 d3 3. g1 a1 *\n";
const std::string own_name = "ADA <b>&\x1b[2J";

TEST_CASE("a player's mistakes become puzzles, once up to symmetry") {
  const std::vector<json> list =
      puzzles_in(puzzles(three_stones(), {"-", "--player", own_name, "--json"}, own_games));
  const Database database(open_store(three_stones()));
  int missed_mills = 0;
  for (const json& puzzle : list) {
    check_puzzle(database, puzzle);
    check_reached(database.rules(), puzzle);
    CHECK(puzzle["game"].size() % 2 == 0);
    if (puzzle["game"].size() != 4) continue;
    ++missed_mills;
    CHECK(puzzle["try"]["move"] == "a1");
    CHECK(puzzle["last_moves"] == json{"g1xd1", "g1xd3"});
    CHECK(puzzle["difficulty"] == 1);
    CHECK_THAT(puzzle["source"], EndsWith(" - Bo, move 3 (-, game 1)"));
  }
  CHECK(missed_mills == 1);
  check_failed(puzzles(three_stones(), {"-", "--player", "Di"}, own_games), 2, "'Bo', 'Cy'");
}

TEST_CASE("a sheet of puzzles has the solutions last, and keeps names as text") {
  const bool html = GENERATE(false, true);
  std::vector<std::string> options = {"-", "--player", own_name, "--count", "1"};
  if (html) options.insert(options.end(), {"--html", "--title", "</title><script>"});
  const std::string sheet = puzzles(three_stones(), options, own_games).out;
  const std::size_t solutions = sheet.find(html ? "<section id=\"solutions\">" : "\nSolutions\n");
  REQUIRE(solutions != std::string::npos);
  CHECK(sheet.find("White to move and win") < solutions);
  CHECK(sheet.find("In hand: White 1, Black 1.") < solutions);
  CHECK(sheet.find("g1xd1!") > solutions);
  CHECK_THAT(sheet, ContainsSubstring("g1xd1!") && !ContainsSubstring("\x1b"));
  CHECK(sheet.find("standard --stones 3") < solutions);
  if (!html) return;
  CHECK_THAT(sheet, ContainsSubstring("aria-label=\"White: g7 g4. Black: d1 d3.\""));
  CHECK_THAT(sheet, ContainsSubstring("Ada &#60;b&#62;&#38;?[2J") && !ContainsSubstring("<script"));
  CHECK_THAT(puzzles(three_stones(), {"-", "--player", own_name, "--html"}, own_games).out,
             ContainsSubstring("<h1>Puzzles for Ada &#60;b"));
}

TEST_CASE("no word of a name becomes markup, even if it looks like a move or its number") {
  const std::string name = "2.<img/src=x>. 3. <svg>-<img> 4.<img>.";
  const std::string game =
      "[White \"" + name + "\"]\n[Black \"" + name + "\"]\n1. g7 d1 2. g4 d3 3. a1 g1 0-1\n";
  CHECK_THAT(puzzles(three_stones(), {"-", "--html"}, game).out,
             ContainsSubstring("2.&#60;img/src=x&#62;.") && !ContainsSubstring("<img") &&
                 !ContainsSubstring("<svg>"));
}

TEST_CASE("puzzles --position says why a position is no puzzle") {
  const auto at = [](const std::string& moves) {
    const Rules rules = {.stones = {3, 3}};
    const Position position = play_moves(rules, start_position(rules), moves);
    return puzzles(three_stones(), {"--json", "--position", fen(rules, position)});
  };
  CHECK(puzzles_in(at("g7 d1 g4 d3")).at(0)["solution"] == json{"g1xd1"});
  check_failed(at(""), 2, "no move is wrong");
  check_failed(at("g7 d1"), 2, "5 moves keep the win");
  check_failed(at("g7 d1 g4 d3 g1"), 2, "a capture is pending");
  check_failed(at("g7 d1 g4 d3 g1xd1"), 2, "Black has fewer than three stones");
}

TEST_CASE("puzzles says which tables are missing, and refuses bad options") {
  const TempFolder folder;
  check_failed(puzzles(folder.path(), {}), 3, "there are no tables");
  REQUIRE(merels({"solve", "--db", folder.path(), "--rules", "no-flying", "--stones", "4",
                  "--max-total", "6"})
              .status == 0);
  check_failed(puzzles(folder.path(), {"--phase", "placing"}), 3, "make it with: merels solve");
  const Result partial = puzzles(folder.path(), {"--count", "1", "--difficulty", "1-"});
  CHECK(partial.status == 0);
  CHECK_THAT(partial.err, ContainsSubstring("a part of the game only"));

  for (const char* difficulty : {"0", "10", "3-12", "tough"}) {
    check_failed(puzzles(three_stones(), {"--difficulty", difficulty}), 2, "--difficulty takes");
  }
  check_failed(puzzles(three_stones(), {"--json", "--html"}), 2, "excludes");
  check_failed(puzzles(three_stones(), {"--player", "Ada"}), 2, "--player requires FILE");
}

TEST_CASE("puzzles are sound under other rules", "[.slow-ci]") {
  const std::string option =
      GENERATE("--diagonals=yes", "--draw-after=6", "--move-while-placing=yes");
  INFO(option);
  const TempFolder folder;
  REQUIRE(merels({"solve", "--db", folder.path(), "--stones", "3,4", option}).status == 0);
  CHECK(checked_puzzles(folder.path(), {"--count", "4"}).size() == 4);
}

TEST_CASE("thirty puzzles of the whole game are sound", "[.whole-game]") {
  const char* folder = std::getenv("MERELS_TEST_DB");
  REQUIRE(folder != nullptr);
  CHECK(checked_puzzles(folder, {"--count", "30"}).size() == 30);
}

}  // namespace
}  // namespace merels
