// The row check against the plain one. The tables hold noise, so that any subspace of any game can
// be tried without solving it, and so that each single move matters in some position.
#include <set>

#include "db/query/sample/random_positions.hpp"
#include "db/verify/move_check.hpp"
#include "db/verify/recomputation.hpp"
#include "tests/db/verify/forgery.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/files.hpp"

namespace merels::verification {
namespace {

// Few losses and many wins keep both verdicts common one ply earlier.
Verdicts noise(const TableId& id, int longest, RandomPositions& random) {
  const Index index = index_of(id);
  Verdicts verdicts(index.size());
  for (Verdict& verdict : verdicts) {
    const std::uint64_t draw = random.below(std::uint64_t{1} << 32);
    if ((draw % 8 == 0) == (id.mover == defender)) verdict = draw / 8 % (longest / 2) * 2;
  }
  Slot slot = 0;
  for (int number = 0; const Matrix& matrix : index.matrices()) {
    for (const Image row : Index::stored_rows(matrix)) {
      for (Image column = 0; column < matrix.columns; ++column) {
        verdicts[slot++] =
            verdicts[index.slot(index.canonical_cell({MatrixId{number}, row, column}))];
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
    const TableId input = Exit(rules, id, next).table;
    tables.insert({input, outcomes_of(input)});
    if (!input.has_blocks()) add_inputs(rules, input, tables);
  }
}

void write_noise(const TempFolder& folder, const Rules& rules, const TableId& id, int longest) {
  std::set<TableId> tables;
  add_inputs(rules, id, tables);
  RandomPositions random;
  Verdicts verdicts;
  for (const TableId& table : tables) {  // each outcome table just before its distances
    if (table.metric == Metric::outcome) verdicts = noise(table, longest, random);
    write_verdicts(folder.path(), {rules, table, verdicts.size()}, verdicts);
  }
}

// The plain check knows a win's distance only where the win is marked.
template <class Lanes>
void mark_derived_wins(const Inventory& inventory, const TableId& id, const Plane<Lanes>& plane) {
  Verdicts verdicts(plane.index.size());
  for (Slot slot = 0; slot < verdicts.size(); ++slot) {
    verdicts[slot] = Scale<Lanes>{attacker}.verdict(plane.at(slot));
  }
  write_verdicts(inventory.folder().path(), {inventory.rules(), outcomes_of(id), verdicts.size()},
                 verdicts);
}

template <class Lanes>
void expect_agreement(const Rules& rules, const TableId& id, int longest = 40) {
  INFO(describe(rules) << ", " << file_name(id));
  const TempFolder temp;
  write_noise(temp, rules, id, longest);
  const Folder folder(temp.path());
  const Inventory inventory(folder);
  const Steps steps(rules);
  Deriver<Lanes> deriver(inventory, steps, 2, [&](const TableId& other, const Plane<Lanes>& plane) {
    if (other != id) mark_derived_wins(inventory, other, plane);
  });
  const Plane<Lanes> derived = deriver.derive(id);

  RandomPositions random(2);
  std::vector<Stones> batch;
  std::vector<Verdict> by_rows;
  const bool two_plies = id.metric != Metric::outcome && id.mover == defender;
  for (int i = 0; i < (two_plies ? 2'000 : 20'000); ++i) {
    const Slot slot = random.below(derived.index.size());
    batch.push_back(derived.index.stones(slot));
    by_rows.push_back(Scale<Lanes>{id.mover}.verdict(derived.at(slot)));
  }
  const std::vector<Verdict> by_moves = implied_verdicts(inventory, id, batch);
  const auto differing = std::mismatch(by_rows.begin(), by_rows.end(), by_moves.begin()).first;
  CHECK(static_cast<std::size_t>(differing - by_rows.begin()) == batch.size());
}

TEST_CASE("rows of bits give the outcomes that single moves give") {
  SECTION("sliding") {
    expect_agreement<BitLanes>(named_rules("no-flying"), {{4, 3, 0, 0}, defender});
  }
  SECTION("placing, and flying with nothing to take") {
    for (const Role mover : roles) {
      expect_agreement<BitLanes>({}, {{2, 3, 7, 6}, mover});
      expect_agreement<BitLanes>({.stones = {3, 9}}, {{3, 0, 0, 6}, mover});
    }
  }
  SECTION("a full board") {
    for (const bool draws : {false, true}) {
      expect_agreement<BitLanes>({.stones = {12, 12}, .full_board_draws = draws},
                                 {{12, 12, 0, 0}, defender});
    }
  }
}

TEST_CASE("rows of bytes give the distances that single moves give") {
  const auto wins = [](const Subspace& subspace) {
    return TableId{subspace, attacker, Metric::dtw};
  };
  SECTION("flying") { expect_agreement<ByteLanes>({.stones = {3, 5}}, wins({3, 3, 0, 1})); }
  SECTION("captures from mills") {
    for (const MillStones when : {MillStones::last, MillStones::never, MillStones::always}) {
      expect_agreement<ByteLanes>({.mill_stones = when}, wins({2, 3, 5, 4}));
    }
  }
  SECTION("double mills, with diagonals and slides while placing") {
    expect_agreement<ByteLanes>(
        {.double_mill_takes_two = true, .diagonals = true, .move_while_placing = true},
        wins({5, 2, 1, 3}));
  }
  SECTION("a double mill whose captures may lapse") {
    expect_agreement<ByteLanes>({.double_mill_takes_two = true, .mill_stones = MillStones::never},
                                wins({4, 3, 2, 2}));
  }
  SECTION("a no-progress limit") {
    expect_agreement<ByteLanes>({.flying = false, .draw_after = 20},
                                {{3, 3, 0, 0}, defender, Metric::dtc});
  }
  SECTION("a slide while the other side still places") {
    expect_agreement<ByteLanes>({.stones = {4, 8}}, {{4, 2, 0, 3}, defender, Metric::dtc});
  }
}

TEST_CASE("rows of wide scores give distances over 255") {
  expect_agreement<WideLanes>(named_rules("no-flying"), {{3, 3, 0, 0}, defender, Metric::dtw}, 900);
}

}  // namespace
}  // namespace merels::verification
