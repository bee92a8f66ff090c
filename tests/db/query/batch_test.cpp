// Compares bulk lookups with single ones, which database_test.cpp compares with the reference.
#include "db/query/batch.hpp"

#include <algorithm>
#include <atomic>

#include "db/query/look_up.hpp"
#include "db/table/block_cache.hpp"
#include "game/notation/notation.hpp"
#include "solver/solve.hpp"
#include "study/search/sample/random_positions.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/errors.hpp"
#include "tests/support/files.hpp"

namespace merels {
namespace {

// Random positions of every subspace with all sorts of no-progress counts, and those with a pending
// capture or a finished game that their moves lead to.
std::vector<Position> varied_positions(const Rules& rules, int per_subspace) {
  RandomPositions random(1, rules.board());
  std::vector<Position> positions;
  for (const Subspace& subspace : subspaces(rules)) {
    for (int i = 0; i < per_subspace; ++i) {
      Position position = random.next(subspace, i % 2 == 0 ? white : black);
      position.quiet_plies = i % 3 == 0 ? static_cast<int>(random.below(12)) : 0;
      positions.push_back(position);
      for (const Move& move : legal_moves(rules, position)) {
        if (move.taken == 0) continue;
        positions.push_back(
            play_part(rules, position, {move.from, move.to}, captures_owed(rules, position, move)));
        positions.push_back(play(position, move));
        break;
      }
    }
  }
  return positions;
}

// A single lookup may give distances that were not wanted.
bool same_as_wanted(const Value& bulk, const Value& single, Metric wanted) {
  return bulk.outcome == single.outcome && (wanted < Metric::dtc || bulk.dtc == single.dtc) &&
         (wanted < Metric::dtw || bulk.dtw == single.dtw) &&
         (!bulk.dtc || bulk.dtc == single.dtc) && (single.dtc != 0 || bulk == single);
}

void check_values(const Database& database, const std::vector<Position>& positions, Metric wanted,
                  Loop loop) {
  const std::vector<Value> values = try_values(database, positions, wanted, loop);
  std::vector<std::vector<RankedMove>> moves(positions.size());
  std::vector<std::size_t> firsts(positions.size());
  const auto take = [&](std::size_t row, std::size_t before, std::span<const RankedMove> ranked) {
    moves[row].assign(ranked.begin(), ranked.end());
    firsts[row] = before;
  };
  for_each_move_values(database, positions, wanted, take, loop);

  std::size_t total = 0;
  for (std::size_t row = 0; row < positions.size(); ++row) {
    const std::vector<Move> legal = legal_moves(database.rules(), positions[row]);
    bool same = same_as_wanted(values[row], database.try_value(positions[row], wanted), wanted) &&
                firsts[row] == total &&
                std::ranges::equal(moves[row], legal, {}, &RankedMove::move);
    for (const RankedMove& single : database.moves_by_value(positions[row], wanted)) {
      const RankedMove& bulk = moves[row].at(std::ranges::find(legal, single.move) - legal.begin());
      same = same && same_as_wanted(bulk.value, single.value, wanted) &&
             bulk.ends_game == single.ends_game;
    }
    if (!same) FAIL(fen(database.rules(), positions[row]));
    total += legal.size();
  }
  CHECK(total > positions.size());
}

void check_keeping_moves(const Database& database, const std::vector<Position>& positions,
                         Loop loop) {
  const std::vector<Value> values = try_values(database, positions, Metric::outcome, loop);
  std::vector<std::vector<Move>> keeping(positions.size());
  for_each_keeping_moves(
      database, positions, [&](std::size_t row) { return values[row].outcome; },
      [&](std::size_t row, std::span<const Move> moves, bool /*certain*/) {
        keeping[row].assign(moves.begin(), moves.end());
      },
      loop);
  for (std::size_t row = 0; row < positions.size(); ++row) {
    if (values[row].outcome == Outcome::unknown) continue;
    if (keeping[row] != database.known_keeping_moves(positions[row], values[row].outcome)) {
      FAIL(fen(database.rules(), positions[row]));
    }
  }
}

void check_batches(const Database& database, int per_subspace, Loop loop) {
  const std::vector<Position> positions = varied_positions(database.rules(), per_subspace);
  for (const Metric wanted : all_metrics) check_values(database, positions, wanted, loop);
  check_keeping_moves(database, positions, loop);
  CHECK(try_values(database, std::vector<Position>(), Metric::dtw, loop).empty());
}

TEST_CASE("a batch gives what single lookups do, with any threads, cache and missing tables") {
  const Rules rules =
      GENERATE(Rules{.stones = {4, 3}, .flying = Flying::no},
               Rules{.stones = {4, 3}, .draw_after = 9}, Rules{.stones = {3, 3}, .draw_after = 30},
               Rules{.stones = {3, 3}, .flying = Flying::no, .move_while_placing = true},
               parse_rules("three-mens --stones 4 --capture may --double-mill two"),
               parse_rules("five-mens --stones 4 --capture may --ending-draw-after 7"));
  INFO(describe(rules));
  const TempFolder folder;
  solve({.folder = folder.path(),
         .rules = rules,
         .detail = rules.has_limit() ? Metric::dtc : Metric::dtw});
  check_batches(Database(Folder(folder.path())), 20, Loop(3));
  check_batches(Database(Folder(folder.path()), rules, 30'000), 2, on_this_thread);
  if (rules.has_limit()) return;

  RandomPositions random(rules.stones[white]);
  const Folder whole(folder.path());
  for (const TableId& id : whole.tables()) {
    if (random.below(4) == 0) std::filesystem::remove(folder / file_name(id));
  }
  check_batches(Database(Folder(folder.path())), 10, Loop(2));
}

TEST_CASE("a bulk lookup gives the same in many rounds and slices, and reports its progress") {
  const TempFolder folder;
  solve({.folder = folder.path(), .rules = {.stones = {3, 3}}, .max_total = 6});
  const Database database((Folder(folder.path())));
  RandomPositions random;
  std::vector<Position> positions(1000);
  for (Position& position : positions) position = random.next({3, 3});
  std::vector<Value> expected;
  expected.reserve(positions.size());
  for (const Position& position : positions) expected.push_back(database.value(position));

  std::atomic<std::size_t> right = 0;
  std::atomic<int> finished = 0;
  const BulkLookup lookup = {
      .rows = 100'000,
      .ask =
          [&](std::size_t row, Questions& questions) {
            questions.add(positions[row % positions.size()], {.dtc = row % 50 == 0});
          },
      .tell =
          [&](std::size_t row, std::size_t before, std::span<const Answer> answers) {
            const Value& value = expected[row % positions.size()];
            const Value wanted = row % 50 == 0 ? value : Value{value.outcome};
            right += before == row && answers.size() == 1 && answers[0].value() == wanted ? 1 : 0;
          },
      .report = [&](double share) { finished += share > 0.999 ? 1 : 0; },
      .round_size = GENERATE(std::size_t{3000}, questions_in_round)};
  look_up(database, lookup, Loop(GENERATE(1, 4)));
  CHECK(right == lookup.rows);
  CHECK(finished == 1);
}

TEST_CASE("a loop runs each item once, and throws the error of any thread") {
  std::vector<std::atomic<int>> runs(1001);
  const Loop loop(GENERATE(1, 5));
  loop.in_ranges(runs.size(), 7, [&](std::size_t first, std::size_t end) {
    for (; first < end; ++first) ++runs[first];
  });
  CHECK(std::count(runs.begin(), runs.end(), 1) == 1001);
  const Error error = error_from([&] {
    loop(100, [](std::size_t item) {
      if (item == 60) refuse("sixty");
    });
  });
  CHECK(error.what() == std::string("sixty"));
}

TEST_CASE("the block cache keeps what is asked for again, and a scan does not flush it") {
  constexpr std::size_t size = 12 << 10;
  BlockCache cache(4 * (size + 320));
  std::vector<BlockCache::Place> places(20);
  const auto read = [&](int block) {
    if (places[block].find<int>()) return true;
    if (cache.admits(places[block], true))
      cache.keep(places[block], std::make_shared<int>(block), size);
    return false;
  };
  for (int scan = 0; scan < 2; ++scan) {
    for (int block = 0; block < 20; ++block) CHECK(read(block) == (scan == 1 && block < 4));
  }
  CHECK_FALSE(read(10));
  CHECK_FALSE(read(10));
  CHECK(read(10));
  CHECK(std::ranges::count_if(places, [](auto& place) { return !!place.template find<int>(); }) ==
        4);
}

}  // namespace
}  // namespace merels
