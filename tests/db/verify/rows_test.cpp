// Compares the full check, which works on rows, with the plain check of one position at a time. The
// tables hold random values, so that any subspace of any game can be tried without solving it, and
// so that every single move decides the value of some position.
#include <set>

#include "db/table/table_writer.hpp"
#include "db/verify/move_check.hpp"
#include "db/verify/recomputation.hpp"
#include "study/search/sample/random_positions.hpp"
#include "tests/db/verify/forgery.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/files.hpp"

namespace merels::verification {
namespace {

// Returns random verdicts in which padding repeats its canonical cell. With few losses and many
// wins, both marked and unmarked positions are common one ply earlier.
Verdicts noise(const Board& board, const TableId& id, int longest, RandomPositions& random) {
  const Index index = index_of(board, id);
  Verdicts verdicts(index.size());
  for (Verdict& verdict : verdicts) {
    const std::uint64_t draw = random.below(std::uint64_t{1} << 32);
    if ((draw % 8 == 0) == (id.mover == defender)) verdict = draw / 8 % (longest / 2) * 2;
  }
  const bool spans_matrices = !index_uses_all_symmetries(board);
  Slot slot = 0;
  for (int number = 0; const Matrix& matrix : index.matrices()) {
    for (const Image row : Index::stored_rows(matrix)) {
      for (Image column = 0; column < matrix.columns; ++column) {
        const Cell cell = {MatrixId{number}, row, column};
        const Cell first =
            spans_matrices ? index.first_cell(index.stones(cell)) : index.canonical_cell(cell);
        verdicts[slot++] = verdicts[index.slot(first)];
      }
    }
    ++number;
  }
  return verdicts;
}

// Collects `id` and all that its check reads.
void add_inputs(const Rules& rules, const TableId& id, std::set<TableId>& tables) {
  tables.insert({id, outcomes_of(id)});
  for (const Subspace& next : successors(rules, id.subspace)) {
    const TableId input = SuccessorTable(rules, id, next).table;
    tables.insert({input, outcomes_of(input)});
    if (!input.stores_values()) add_inputs(rules, input, tables);
  }
}

void write_noise(const TempFolder& folder, const Rules& rules, const TableId& id, int longest) {
  std::set<TableId> tables;
  add_inputs(rules, id, tables);
  RandomPositions random;
  Verdicts verdicts;
  for (const TableId& table : tables) {  // each outcome table just before its distances
    if (table.metric == Metric::outcome) verdicts = noise(rules.board(), table, longest, random);
    write_verdicts(folder.path(), {rules, table, verdicts.size()}, verdicts);
  }
}

// The plain check knows a win's distance only where the win is marked.
template <class Format>
void mark_recomputed_wins(const TableCatalog& catalog, const TableId& id,
                          const ScorePlane<Format>& plane) {
  Verdicts verdicts(plane.index->size());
  for (Slot slot = 0; slot < verdicts.size(); ++slot) {
    verdicts[slot] = ScoreScale<Format>{attacker}.verdict(plane.at(slot));
  }
  write_verdicts(catalog.source().path, {catalog.rules(), outcomes_of(id), verdicts.size()},
                 verdicts);
}

template <class Format>
void expect_agreement_in(const TempFolder& temp, const Rules& rules, const TableId& id) {
  INFO(describe(rules) << ", " << file_name(id));
  const Folder folder(temp.path());
  const TableCatalog catalog(tables_in(folder));
  const RowRules row_rules(rules);
  PagePool pool;
  Recomputation<Format> recomputation(catalog, row_rules, pool, 2,
                                      [&](const TableId& other, const ScorePlane<Format>& plane) {
                                        if (other != id)
                                          mark_recomputed_wins(catalog, other, plane);
                                      });
  const ScorePlane<Format> recomputed = recomputation.recompute(id);

  RandomPositions random(2);
  std::vector<Stones> batch;
  std::vector<Verdict> by_rows;
  const bool two_plies = id.metric != Metric::outcome && id.mover == defender;
  const Slot slots = recomputed.index->size();
  const Slot tried = std::min<Slot>(slots, two_plies ? 2'000 : 20'000);
  for (Slot i = 0; i < tried; ++i) {
    const Slot slot = tried == slots ? i : random.below(slots);
    batch.push_back(recomputed.index->stones(slot));
    by_rows.push_back(ScoreScale<Format>{id.mover}.verdict(recomputed.at(slot)));
  }
  const std::vector<Verdict> by_moves = implied_verdicts(catalog, id, batch);
  const auto differing = std::mismatch(by_rows.begin(), by_rows.end(), by_moves.begin()).first;
  CHECK(static_cast<std::size_t>(differing - by_rows.begin()) == batch.size());
}

template <class Format>
void expect_agreement(const Rules& rules, const TableId& id, int longest = 40) {
  const TempFolder temp;
  write_noise(temp, rules, id, longest);
  expect_agreement_in<Format>(temp, rules, id);
}

TableId dtw_of_wins(const Subspace& subspace) { return {subspace, attacker, Metric::dtw}; }

TEST_CASE("rows of bits give the outcomes that single moves give") {
  expect_agreement<BitScores>(parse_rules("no-flying"), {{4, 3, 0, 0}, defender});
}

TEST_CASE("rows of bits give those outcomes at both ends of the placing phase", "[.slow-ci]") {
  SECTION("placing, and flying with nothing to take") {
    for (const Role mover : roles) {
      expect_agreement<BitScores>({}, {{2, 3, 7, 6}, mover});
      expect_agreement<BitScores>({.stones = {3, 9}}, {{3, 0, 0, 6}, mover});
    }
  }
  SECTION("a full board") {
    for (const bool draws : {false, true}) {
      expect_agreement<BitScores>({.stones = {12, 12}, .full_board_draws = draws},
                                  {{12, 12, 0, 0}, defender});
    }
  }
}

TEST_CASE("rows of bytes give the distances that single moves give") {
  SECTION("a no-progress limit") {
    expect_agreement<ByteScores>({.flying = Flying::no, .draw_after = 20},
                                 {{3, 3, 0, 0}, defender, Metric::dtc});
  }
  SECTION("a slide while the other side still places") {
    expect_agreement<ByteScores>({.stones = {4, 8}}, {{4, 2, 0, 3}, defender, Metric::dtc});
  }
}

TEST_CASE("rows of bytes give those distances for every kind of move", "[.slow-ci]") {
  SECTION("flying") { expect_agreement<ByteScores>({.stones = {3, 5}}, dtw_of_wins({3, 3, 0, 1})); }
  SECTION("captures from mills") {
    for (const MillStones when : {MillStones::last, MillStones::never, MillStones::always}) {
      expect_agreement<ByteScores>({.mill_stones = when}, dtw_of_wins({2, 3, 5, 4}));
    }
  }
  SECTION("double mills, with diagonals and slides while placing") {
    expect_agreement<ByteScores>(
        {.double_mill_takes_two = true, .diagonals = true, .move_while_placing = true},
        dtw_of_wins({5, 2, 1, 3}));
  }
  SECTION("a double mill whose captures may lapse") {
    expect_agreement<ByteScores>({.double_mill_takes_two = true, .mill_stones = MillStones::never},
                                 dtw_of_wins({4, 3, 2, 2}));
  }
}

TEST_CASE("conversions in bits and slides in bytes together give the dtc", "[.slow-ci]") {
  const Role mover = GENERATE(attacker, defender);
  SECTION("placements beside slides") {
    expect_agreement<ByteScores>({.move_while_placing = true}, {{3, 2, 2, 2}, mover, Metric::dtc});
  }
  SECTION("captures that may lapse") {
    expect_agreement<ByteScores>({.flying = Flying::no, .mill_stones = MillStones::never},
                                 {{3, 3, 0, 0}, mover, Metric::dtc});
  }
  SECTION("a full board") {
    expect_agreement<ByteScores>({.stones = {12, 12}, .full_board_draws = true},
                                 {{12, 12, 0, 0}, mover, Metric::dtc});
  }
}

// The standard board is left to the tests above.
TEST_CASE("rows give what single moves give on every other board") {
  const BoardId board{static_cast<std::uint8_t>(GENERATE(range<int>(1, named_boards.size())))};
  const auto expect = [&](Rules rules, const Subspace& subspace) {
    rules.board_id = board;
    expect_agreement<ByteScores>(rules, dtw_of_wins(subspace));
  };
  SECTION("placing") { expect({.stones = {4, 4}}, {2, 2, 2, 2}); }
  SECTION("sliding") { expect({.stones = {3, 6}, .flying = Flying::no}, {3, 2, 0, 3}); }
  SECTION("flying") { expect({.stones = {3, 6}}, {3, 2, 0, 3}); }
}

// Both sides can have mills through the centre, or two that overlap along a spoke.
void expect_agreement_on_captures(const std::string& board, int stones, int victims) {
  for (const char* switches :
       {"", "--double-mill two", "--double-mill two --mill-stones never",
        "--double-mill two --capture may", "--mill-stones never --capture may"}) {
    Rules rules = parse_rules("--stones 4 --board " + board + " " + switches);
    rules.stones = {stones + 1, victims + 1};
    rules.move_while_placing = true;
    expect_agreement<ByteScores>(rules, dtw_of_wins({stones, victims, 1, 1}));
  }
}

TEST_CASE("rows give the captures of mills that meet in the centre") {
  expect_agreement_on_captures("three", 4, 3);
}

TEST_CASE("rows give the captures of mills that overlap along a spoke", "[.slow-ci]") {
  expect_agreement_on_captures("seven", 4, 4);
  expect_agreement<ByteScores>(parse_rules("sesotho --double-mill two"), dtw_of_wins({3, 3, 9, 9}));
}

TEST_CASE("rows give the dtc where a slide that closes a mill may take nothing") {
  const Rules rules = parse_rules("six-mens --capture may");
  expect_agreement<ByteScores>(rules, {{3, 4, 0, 0}, GENERATE(attacker, defender), Metric::dtc});
}

TEST_CASE("rows of wide scores give distances over 255") {
  expect_agreement<WideScores>(parse_rules("no-flying"), {{3, 3, 0, 0}, defender, Metric::dtw},
                               900);
}

// Marks one matrix in eight as a whole, which is quick and leaves the padding right.
void write_marked_matrices(const TempFolder& folder, const Rules& rules, const TableId& id) {
  const Index index = index_of(rules.board(), id);
  RandomPositions random;
  Bytes marks;
  marks.reserve(index.size() / 8);
  for (const Matrix& matrix : index.matrices()) {
    const std::size_t bytes = Index::stored_rows(matrix).size() * matrix.columns / 8;
    marks.insert(marks.end(), bytes, random.below(8) == 0 ? 0xFF : 0);
  }
  BlockEncoder encoder;
  BlockRun run;
  constexpr std::size_t block = slots_per_block(Metric::outcome) / 8;
  for (std::size_t at = 0; at < marks.size(); at += block) {
    const ByteSpan bits = ByteSpan(marks).subspan(at, std::min(block, marks.size() - at));
    run.add(at / block, encoder.encode_bits(bits));
  }
  write_table(folder.path(), {rules, id, index.size()}, {&run, 1});
}

TEST_CASE("rows give the outcomes of a table with over 2^31 slots and 2^16 matrices", "[.slow]") {
  const Rules rules = parse_rules("sesotho");
  const TableId id = {{8, 8, 0, 0}, attacker};
  const Index index = index_of(rules.board(), id);
  REQUIRE(index.size() > Slot{1} << 31);
  REQUIRE(index.matrices().size() > 1 << 16);
  std::set<TableId> tables;
  add_inputs(rules, id, tables);
  const TempFolder temp;
  for (const TableId& table : tables) write_marked_matrices(temp, rules, table);
  expect_agreement_in<BitScores>(temp, rules, id);
}

}  // namespace
}  // namespace merels::verification
