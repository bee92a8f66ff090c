// Compares lookups with the reference solver, in whole databases and in ones with tables missing.
#include "db/query/database.hpp"

#include <algorithm>

#include "db/query/pressure.hpp"
#include "game/notation/notation.hpp"
#include "solver/solve.hpp"
#include "study/search/sample/random_positions.hpp"
#include "system/cache.hpp"
#include "tests/solver/reference/reference.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/errors.hpp"
#include "tests/support/files.hpp"

namespace merels {
namespace {

// This game has captures that do not end the game, blockades, and a side that slides while the
// other places.
constexpr Rules small_game = {.stones = {4, 3}, .flying = Flying::no};

Database solved(const TempFolder& folder, const Rules& rules, Metric detail) {
  solve({.folder = folder.path(), .rules = rules, .detail = detail});
  return Database(Folder(folder.path()));
}

// Solved once, on first use.
const Database& small_database() {
  static const TempFolder folder;
  static const Database database = solved(folder, small_game, Metric::dtw);
  return database;
}

std::vector<Position> samples(const Rules& rules, int per_subspace) {
  RandomPositions random(1, rules.board());
  std::vector<Position> positions;
  for (const Subspace& subspace : subspaces(rules)) {
    for (int i = 0; i < per_subspace; ++i) {
      positions.push_back(random.next(subspace, i % 2 == 0 ? white : black));
    }
  }
  return positions;
}

// What a move is worth to its player, from the value that it leaves to the opponent.
Value move_value(const Move& move, const Value& left) {
  Value value = {opposite(left.outcome)};
  if (left.dtc) value.dtc = move.makes_progress() ? 1 : *left.dtc + 1;
  if (left.dtw) value.dtw = *left.dtw + 1;
  return value;
}

// Orders values so that a better one is higher.
int merit(const Value& value, std::optional<int> plies) {
  if (value.outcome == Outcome::draw) return 0;
  return value.outcome == Outcome::win ? 1000 - plies.value() : plies.value() - 1000;
}

void check_against_reference(const Database& database, ReferenceSolver& reference,
                             const Position& position) {
  INFO(fen(database.rules(), position));
  REQUIRE(database.value(position) == reference.value(position));
  const std::vector<RankedMove> moves = database.moves(position);
  REQUIRE(moves.size() == legal_moves(database.rules(), position).size());
  REQUIRE(std::all_of(moves.begin(), moves.end(), [&](const RankedMove& ranked) {
    return ranked.value == move_value(ranked.move, reference.value(play(position, ranked.move)));
  }));
  REQUIRE(std::is_sorted(moves.begin(), moves.end(), [](const RankedMove& a, const RankedMove& b) {
    return merit(a.value, a.value.dtw) > merit(b.value, b.value.dtw);
  }));
}

// Whether `part` says nothing that `whole` does not.
bool agrees(const Value& part, const Value& whole) {
  return (part.outcome == Outcome::unknown || part.outcome == whole.outcome) &&
         (!part.dtc || part.dtc == whole.dtc) && (!part.dtw || part.dtw == whole.dtw);
}

void check_never_guesses(const Database& part, const Database& whole, const Position& position) {
  INFO(fen(whole.rules(), position));
  REQUIRE(agrees(part.try_value(position), whole.value(position)));
  const std::vector<RankedMove> moves = part.moves(position);
  REQUIRE(std::all_of(moves.begin(), moves.end(), [&](const RankedMove& ranked) {
    return agrees(ranked.value, move_value(ranked.move, whole.value(play(position, ranked.move))));
  }));
  REQUIRE(std::is_partitioned(moves.begin(), moves.end(), [](const RankedMove& ranked) {
    return ranked.value.outcome != Outcome::unknown;
  }));
}

TEST_CASE("values and ranked moves equal the reference solver's") {
  const Rules rules = GENERATE(
      Rules{small_game},
      Rules{.stones = {3, 3}, .flying = Flying::no, .diagonals = true, .move_while_placing = true},
      parse_rules("three-mens"), parse_rules("five-mens --stones 4 --capture may"),
      parse_rules("seven-mens --stones 4,3 --double-mill two"));
  const TempFolder folder;
  const Database database = solved(folder, rules, Metric::dtw);
  ReferenceSolver reference(rules);
  for (const Position& position : samples(rules, 20)) {
    check_against_reference(database, reference, position);
  }
}

TEST_CASE("a result stands under --draw-after only if count plus dtc is within the limit") {
  constexpr Rules rules = {.stones = {3, 3}, .flying = Flying::no, .draw_after = 9};
  const TempFolder folder;
  const Database database = solved(folder, rules, Metric::dtc);
  ReferenceSolver reference(rules);
  RandomPositions random;
  int drawn_by_count = 0;
  for (int i = 0; i < 1000; ++i) {
    Position position = random.next({3, 3, 0, 0});
    const Value fresh = reference.value(position);
    position.quiet_plies = i % 11;
    const bool too_slow = fresh.dtc && position.quiet_plies + *fresh.dtc > rules.draw_after;
    drawn_by_count += too_slow ? 1 : 0;
    const Value value = database.value(position, Metric::outcome);
    REQUIRE(value == (too_slow ? Value{Outcome::draw} : fresh));
    REQUIRE(database.moves(position).at(0).value == value);
  }
  CHECK(drawn_by_count > 50);
}

TEST_CASE("--ending-draw-after counts plies only where a side has three stones") {
  const Rules rules = parse_rules("five-mens --stones 4 --ending-draw-after 6");
  const TempFolder folder;
  const Database database = solved(folder, rules, Metric::dtc);
  ReferenceSolver reference(rules);
  RandomPositions random(1, rules.board());
  int drawn_by_count = 0;
  int spared = 0;
  for (int i = 0; i < 2000; ++i) {
    const bool is_ending = i % 2 == 0;
    Position position = random.next({4, is_ending ? 3 : 4});
    if (ending(rules, position) != Ending::none) continue;
    const Value fresh = reference.value(position);
    position.quiet_plies = i % 7;
    const bool slow = fresh.dtc && position.quiet_plies + *fresh.dtc > rules.ending_draw_after;
    (is_ending ? drawn_by_count : spared) += slow ? 1 : 0;
    const Value expected = slow && is_ending ? Value{Outcome::draw} : fresh;
    REQUIRE(database.value(position) == expected);
    REQUIRE(database.value(position, Metric::outcome).outcome == expected.outcome);
    REQUIRE(database.moves(position).at(0).value == expected);
  }
  CHECK(drawn_by_count > 20);
  CHECK(spared > 20);
}

// The best value among moves, in which each distance is the best on its own.
Value best_of(const std::vector<RankedMove>& moves) {
  Value best = moves.front().value;
  for (const RankedMove& move : moves) {
    if (merit(move.value, move.value.dtc) > merit(best, best.dtc)) best.dtc = move.value.dtc;
  }
  return best;
}

// Returns whether declining the move's capture is a quiet ply that wins or loses.
bool check_pending_as_whole_ply(const Database& database, const Position& position,
                                const Move& landing) {
  const Rules& rules = database.rules();
  const Position pending =
      play_part(rules, position, landing, captures_owed(rules, position, landing));
  INFO(fen(rules, pending));
  std::vector<RankedMove> whole = database.moves_by_value(position);
  std::erase_if(whole, [&](const RankedMove& ply) {
    return Move{ply.move.from, ply.move.to} != landing;
  });
  const std::vector<RankedMove> parts = database.moves_by_value(pending);
  REQUIRE(parts.size() == whole.size());
  for (const RankedMove& part : parts) {
    const Move ply = {landing.from, landing.to, part.move.taken};
    REQUIRE(part.value == std::ranges::find(whole, ply, &RankedMove::move)->value);
  }
  REQUIRE(database.value(pending) == best_of(whole));
  return std::ranges::find(parts, Move(), &RankedMove::move)->value.dtc > 1;
}

TEST_CASE("taking or declining a pending capture has the value of the whole ply") {
  const Rules rules =
      parse_rules(std::string("five-mens --capture may") + GENERATE("", " --draw-after 9"));
  const TempFolder folder;
  const Database database = solved(folder, rules, rules.has_limit() ? Metric::dtc : Metric::dtw);
  int quiet_declines = 0;
  int plies = 0;
  for (Position position : samples(rules, 100)) {
    position.quiet_plies = plies++ % 9;
    for (const Move& move : legal_moves(rules, position)) {
      if (move.taken != 0 || !declines_capture(rules, position, move)) continue;
      quiet_declines += check_pending_as_whole_ply(database, position, move) ? 1 : 0;
    }
  }
  CHECK(quiet_declines > 5);
}

TEST_CASE("a database with tables missing never guesses") {
  const Database& whole = small_database();
  RandomPositions random(GENERATE(1, 2, 3));
  const TempFolder copy;
  for (const TableId& id : whole.store().tables()) {
    if (random.below(4) > 0) copy_file(whole.store().path() / file_name(id), copy / file_name(id));
  }
  const Database part((Folder(copy.path())));

  int unknown = 0;
  for (const Position& position : samples(small_game, 20)) {
    check_never_guesses(part, whole, position);
    if (part.try_value(position).outcome != Outcome::unknown) continue;
    ++unknown;
    const Error error = error_from([&] { return part.value(position); });
    REQUIRE(error.fault() == Fault::missing_table);
    REQUIRE_FALSE(part.store().has(part.missing_table(position).id));
    REQUIRE(part.missing_table(position).id.subspace == subspace_of(position));
    REQUIRE(error.what() == missing_message(part.missing_table(position)));
  }
  CHECK(unknown > 0);
}

TEST_CASE("a finished game needs no table") {
  const TempFolder folder;
  const Database database((Folder(folder.path())));
  for (const char* text : {"w:wa7,d7:bb2,d2,f2:20", "b:wd7,a4,d1,g4:ba7,g7,g1,a1:20"}) {
    const Position position = parse_position({}, text);
    CHECK(database.value(position) == Value{Outcome::loss, 0, 0});
    CHECK(database.moves(position).empty());
  }
}

TEST_CASE("a pending capture has the value of the best capture") {
  const Database& database = small_database();
  const Position pending = parse_position(small_game, "O*O*O***/*****O**/*@@@**** b m r 4 0 3 0");
  const std::vector<Move> captures = legal_moves(small_game, pending);
  REQUIRE(captures.size() == 4);
  int best = -1000;
  for (const Move& capture : captures) {
    const Value value = move_value(capture, database.value(play(pending, capture)));
    best = std::max(best, merit(value, value.dtw));
  }
  const Value value = database.value(pending);
  CHECK(merit(value, value.dtw) == best);
}

TEST_CASE("pressure reorders only the drawing moves, and puts a trap before a harmless move") {
  const Database& database = small_database();
  const auto losing_replies = [&](const Position& position, const RankedMove& ranked) {
    const std::vector<RankedMove> replies = database.moves(play(position, ranked.move));
    return std::count_if(replies.begin(), replies.end(), [](const RankedMove& reply) {
      return reply.value.outcome == Outcome::loss;
    });
  };
  std::ptrdiff_t more_traps = 0;
  for (const Position& position : samples(small_game, 20)) {
    const std::vector<RankedMove> plain = database.moves(position);
    std::vector<RankedMove> pressing = plain;
    sort_by_pressure(database, position, pressing);
    for (std::size_t i = 0; i < plain.size(); ++i) {
      REQUIRE(pressing[i].value == plain[i].value);
      REQUIRE((pressing[i].move == plain[i].move || plain[i].value.outcome == Outcome::draw));
    }
    if (plain.empty()) continue;
    more_traps += losing_replies(position, pressing[0]) - losing_replies(position, plain[0]);
  }
  CHECK(more_traps > 0);
}

TEST_CASE("threads that share a tiny cache get the same answers") {
  const Database& roomy = small_database();
  const Database cramped(Folder(roomy.store().path()), small_game, 100'000);
  const std::vector<Position> positions = samples(small_game, 40);
  int differences = 0;
#pragma omp parallel for num_threads(4) schedule(static, 1) reduction(+ : differences)
  for (const Position& position : positions) {
    differences += cramped.value(position) == roomy.value(position) ? 0 : 1;
  }
  CHECK(differences == 0);
}

TEST_CASE("the cache drops the oldest item that has not been used again") {
  const auto one_each = [](const int&) { return std::size_t{1}; };
  Cache<int> cache(2, one_each, 1);
  std::vector<int> made;
  for (const int key : {1, 2, 1, 3, 1, 2}) {
    CHECK(*cache.get(key, [&] { return 10 * made.emplace_back(key); }) == 10 * key);
  }
  CHECK(made == std::vector{1, 2, 3, 2});
}

}  // namespace
}  // namespace merels
