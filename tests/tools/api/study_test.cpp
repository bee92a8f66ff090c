// Tests playing and studies in the shared library, through its public headers alone.
#include <climits>
#include <filesystem>
#include <functional>
#include <merels_arrays.hpp>
#include <merels_lines.hpp>
#include <merels_study.hpp>
#include <string>
#include <vector>

#include "tests/support/catch.hpp"
#include "tests/support/program.hpp"

namespace merels {
namespace {

// The first column of a command's CSV, without its heading.
std::vector<std::string> printed_positions(std::vector<std::string> arguments) {
  arguments.insert(arguments.end(), {"--db", three_stones()});
  const std::string out = merels(arguments).out;
  std::vector<std::string> positions;
  for (std::size_t at = out.find('\n') + 1; at < out.size(); at = out.find('\n', at) + 1) {
    positions.push_back(out.substr(at, out.find(',', at) - at));
  }
  return positions;
}

std::vector<std::string> checked_positions(const Database& database, Rows rows) {
  std::vector<std::string> positions;
  while (const std::optional<Row> row = rows.next()) {
    CHECK(row->value == database.probe(row->position));
    CHECK(row->best == database.keeping_moves(row->position));
    CHECK(row->key == database.rules().key(row->position));
    positions.push_back(database.rules().format(row->position));
  }
  CHECK(rows.progress().found == positions.size());
  return positions;
}

TEST_CASE("the calls on arrays give what single calls do") {
  const Database database = with_threads(Database(three_stones()), 3);
  const Rules rules = database.rules();
  const std::vector<Position> positions = {rules.play(rules.start(), "a7 b6 d7 d6"), rules.start()};
  const std::vector<MoveValue> moves = move_values(database, positions);
  const std::vector<Position> after = play(database, positions, moves);
  REQUIRE(moves.size() == rules.count_moves(positions[0]) + 24);
  for (std::size_t i = 0; i < moves.size(); ++i) {
    CHECK(moves[i].dtw == database.probe(after[i]).dtw.value_or(-2) + 1);
    CHECK(keys(database, images(database, {after[i]})) == std::vector(16, rules.key(after[i])));
  }
  const std::vector<std::int8_t> values = action_values(database, positions);
  CHECK((values[0] == MERELS_ILLEGAL && values[2] == 1));
  CHECK(play_actions(database, positions, {2, 0})[0].pending_captures == 1);
  CHECK_THROWS_WITH(play_actions(database, positions, {2, 99}),
                    Catch::Matchers::StartsWith("position 1: "));

  // With too little room, the call still counts all the moves.
  std::vector<MoveValue> some(3, MoveValue{-1, 0, 0, 0, 0, 0, 0, 0});
  std::size_t length = 0;
  CHECK(merels_move_values(database.handle(), positions.data(), 2, MERELS_DTW, some.data(), 2,
                           &length) == MERELS_OK);
  CHECK((length == moves.size() && some[1].target == moves[1].target && some[2].row == -1));
}

TEST_CASE("the best line wins in 23 plies, and so does the perfect opponent") {
  const Database database(three_stones());
  const Rules rules = database.rules();
  const Line line = database.best_line(rules.start());
  CHECK(line.moves.size() == 23);
  CHECK((line.end == LineEnd::game_over && line.guide == Detail::dtw));
  Position position = rules.start();
  for (const Move& move : line.moves) position = rules.play(position, move);
  CHECK(position == line.last);

  int plies = 0;
  for (position = rules.start(); const auto move = database.opponent_move(position, 10, 7);) {
    position = rules.play(position, *move);
    ++plies;
  }
  CHECK(plies == 23);
  CHECK_THROWS_WITH(database.opponent_move(rules.start(), 11), ContainsSubstring("1 to 10"));
}

TEST_CASE("choose_move follows the draw rules, and says whether its move is perfect") {
  const Database database(three_stones());
  const Rules rules = database.rules();
  std::vector<Position> game = {rules.play(rules.start(), "a4 d6 d5 g1 c3 b2")};
  CHECK(database.choose_move(game).value().perfect == 1);
  CHECK(database.choose_move(game).value().move == database.opponent_move(game.back()));
  merels_opponent opponent = {};
  opponent.level = 3;
  CHECK(database.choose_move(game, opponent).value().perfect == 0);

  for (int round = 0; round < 2; ++round) {
    for (const char* move : {"a4-a1", "d6-f6", "a1-a4", "f6-d6"})
      game.push_back(rules.play(game.back(), move));
  }
  opponent.limit = 9;
  CHECK(database.choose_move(game, opponent).has_value());
  opponent.repetition = 1;
  CHECK(!database.choose_move(game, opponent).has_value());
  opponent = {};
  opponent.limit = 8;
  CHECK(!database.choose_move(game, opponent).has_value());
  CHECK_THROWS_WITH(database.choose_move({}), ContainsSubstring("at least one position"));
}

TEST_CASE("a drawing move's pressure counts the replies that lose") {
  const Database database(small_game());
  const Rules rules = database.rules();
  Sampling draws = {};
  draws.filter.outcome = MERELS_DRAW;
  draws.count = 1;
  const Position position = Rows(database, draws).next().value().position;
  const auto [best, pressure] = database.rank_by_pressure(position).at(0);
  const Position after = rules.play(position, best.move);
  CHECK(best.move == database.best_move(position, Order::pressure).value().move);
  CHECK(pressure.replies == static_cast<int>(rules.count_moves(after)));
  CHECK(pressure.replies - pressure.losing_replies ==
        static_cast<int>(database.keeping_moves(after).size()));
}

TEST_CASE("searches and samples give the program's rows") {
  const Database database(three_stones());
  const merels_range one = {1, 1};
  Search search = {};
  search.filter = {"3-3", MERELS_MOVING, MERELS_WIN, MERELS_DTW, {21, INT_MAX}, 0, {}};
  search.best_moves = &one;
  search.first = 30;
  const std::vector<std::string> found = checked_positions(database, Rows(database, search));
  CHECK(found.size() == 30);
  CHECK(found == printed_positions({"find", "--subspace", "3-3", "--value", "win", "--dtw", "21-",
                                    "--best-moves", "1", "--first", "30"}));
  CHECK(Rows(database, search).total() == 30);

  const Sampling sampling = {{}, 40, 5, 1, 20, {}};
  CHECK(checked_positions(database, Rows(database, sampling)) ==
        printed_positions(
            {"sample", "--count", "40", "--seed", "5", "--from", "play", "--careless", "20"}));
}

TEST_CASE("a text of conditions is read strictly") {
  const Database database(three_stones());
  const auto refusal = [&](const char* conditions) -> std::string {
    merels_rows* rows = nullptr;
    const merels_status status = merels_find_where(database.handle(), conditions, nullptr, &rows);
    merels_free_rows(rows);
    return status == MERELS_OK ? "" : merels_error_message();
  };
  CHECK(refusal("").empty());
  CHECK(refusal(" subspace=3-3\tdtw=5- zugzwang ").empty());
  CHECK_THAT(refusal(nullptr), ContainsSubstring("is null"));
  CHECK_THAT(refusal("seed=1"), ContainsSubstring("no condition 'seed'"));
  CHECK_THAT(refusal("zugzwang=no"), ContainsSubstring("takes no value"));
  CHECK_THAT(refusal("mover a7"), ContainsSubstring("needs = and a value"));
  CHECK_THAT(refusal("value=win value=loss"), ContainsSubstring("given twice"));
}

TEST_CASE("rows outlast their database's handle, and do not go on after a failure") {
  const TempFolder temp;
  std::filesystem::copy(three_stones(), temp.path());
  Search search = {};
  search.filter.subspaces = "3-3";
  Rows rows(Database(temp.path()), search);
  std::filesystem::remove(temp / "3-3-0-0.losses.mrl");
  const auto read_all = [&] {
    while (rows.next()) {
    }
  };
  CHECK_THROWS_WITH(read_all(), ContainsSubstring("3-3-0-0.losses.mrl"));
  CHECK_THROWS_WITH(rows.total(), ContainsSubstring("3-3-0-0.losses.mrl"));
}

TEST_CASE("subspaces without tables are left out only on request") {
  const TempFolder temp;
  std::filesystem::copy(three_stones(), temp.path());
  std::filesystem::remove(temp / "0-0-3-3.losses.mrl");
  const Database database(temp.path());
  Search search = {};
  Sampling sampling = {};
  CHECK_THROWS_WITH(Rows(database, search), ContainsSubstring("0 stones against 0, with 3 and 3"));
  CHECK(Rows(database, sampling).progress().left_out == 1);
  search.filter.subspaces = sampling.filter.subspaces = "3-3,0-0-3-3";
  CHECK_THROWS_WITH(Rows(database, sampling),
                    ContainsSubstring("0 stones against 0, with 3 and 3"));
  search.filter.partial = sampling.filter.partial = 1;
  for (const Progress& state :
       {Rows(database, search).progress(), Rows(database, sampling).progress()}) {
    CHECK((state.subspaces == 2 && state.left_out == 1));
  }
}

TEST_CASE("the conditions of a search are checked") {
  const Database database(three_stones());
  const auto check_refused = [&](const std::function<void(Search&)>& spoil, const char* reason) {
    Search search = {};
    spoil(search);
    CHECK_THROWS_WITH(Rows(database, search), ContainsSubstring(reason));
  };
  check_refused([](Search& search) { search.filter.outcome = 4; }, "the outcome must be");
  check_refused([](Search& search) { search.filter.plies = {9, 3}; }, "from 9 to 3");
  check_refused([](Search& search) { search.filter.plies = {3, 9}; }, "needs the distance");
  check_refused([](Search& search) { search.mover = 1 << 24; }, "mover has bit 24");
  check_refused([](Search& search) { search.reserved[0] = 1; }, "reserved");
  CHECK(merels_find(database.handle(), nullptr, nullptr) == MERELS_BAD_INPUT);
  CHECK(merels_skip_rows(nullptr) == MERELS_BAD_INPUT);
  merels_free_line(nullptr);
}

TEST_CASE("statistics agree with a search") {
  const Database database(three_stones());
  const Statistics counted = statistics(database, MERELS_CLASSES);
  const merels_histogram& losses = counted->total.dtw_losses;
  Search search = {};
  search.filter.outcome = MERELS_LOSS;
  CHECK(Rows(database, search).total() == counted->total.losses);
  search.longest = 1;
  CHECK(Rows(database, search).total() == losses.counts[losses.length - 1]);
  CHECK(database.probe(losses.longest).dtw == static_cast<int>(losses.length) - 1);
  CHECK(counted->unsolved_count == 0);
}

TEST_CASE("a review finds the mistake, and keeps a faulty game apart") {
  const Database database(three_stones());
  const Review games = review(database,
                              "[White \"Jos\xE9\"]\r\n1. g7 b4 2. g4 b2 3. a1 *\r\n\r\n"
                              "[White \"B\"]\r\n1. g7 g7 *\r\n");
  REQUIRE(games->game_count == 2);
  const merels_game& game = games->games[0];
  CHECK(std::string(game.white) == "José");
  REQUIRE(game.ply_count == 5);
  const merels_reviewed_ply& missed = game.plies[4];
  CHECK((missed.before.dtw == 1 && std::string(missed.name) == "a1"));
  CHECK((missed.mistake == 1 && missed.after.outcome != MERELS_WIN && game.decisive_ply == 5));
  CHECK(std::vector(missed.best, missed.best + missed.best_count) ==
        database.keeping_moves(missed.position));
  CHECK_THAT(games->games[1].error, ContainsSubstring("g7 is occupied"));
  CHECK_THROWS_WITH(review(database, ""), ContainsSubstring("no game"));
  CHECK_THROWS_WITH(review(database, std::string("g\0"
                                                 "7\0",
                                                 4)),
                    ContainsSubstring("zero byte"));
}

TEST_CASE("an explanation's line plays to the win that its reason names") {
  const Database database(three_stones());
  const Position start = database.rules().start();
  const Explanation why = explain(database, start, database.keeping_moves(start).front());
  CHECK(why->refutation.length == 0);
  CHECK_THAT(why->win.reason, ContainsSubstring("White"));
  Position position = start;
  for (std::size_t ply = 0; ply < why->win.length; ++ply) {
    position = database.rules().play(position, why->win.moves[ply]);
  }
  CHECK(database.probe(position).dtw == 0);
}

TEST_CASE("a tree and its counts are those of the command") {
  const Database database(three_stones());
  const Position start = database.rules().start();
  const Tree tree = opening_tree(database, start, {"d6", 3, MERELS_FOR_BLACK, {}});
  CHECK(tree->record == merels({"openings", "--moves", "d6", "--depth", "3", "--for", "black",
                                "--db", three_stones()})
                            .out);
  CHECK((tree->nodes[0].parent == -1 && tree->nodes[1].parent == 0));
  CHECK(count_lines(database, start, 1) ==
        std::vector<std::uint64_t>{database.keeping_moves(start).size()});
  CHECK_THROWS_WITH(count_lines(database, start, 101), ContainsSubstring("depth"));
}

TEST_CASE("a puzzle's first move is the only one that keeps its outcome") {
  const Database database(small_game());
  const Puzzle puzzle = Puzzles(database, {1, MERELS_WIN, 0, {1, 9}, {}}).next().value();
  CHECK(puzzle.outcome == Outcome::win);
  CHECK(database.probe(puzzle.position).outcome == Outcome::win);
  for (const Move& move : database.keeping_moves(puzzle.position)) {
    CHECK((move.from == puzzle.solution.at(0).from && move.to == puzzle.solution.at(0).to));
  }
}

}  // namespace
}  // namespace merels
