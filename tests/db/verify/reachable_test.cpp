// Tests that sound tables of reachable positions pass verification, and that forged ones do not.
#include <algorithm>
#include <set>

#include "db/verify/reachable_sample.hpp"
#include "tests/db/verify/forgery.hpp"
#include "tests/db/verify/solved.hpp"
#include "tests/support/catch.hpp"

namespace merels {
namespace {

constexpr Subspace four_each = {4, 4, 0, 0};
constexpr const char* small_game = "five-mens --stones 4";
constexpr const char* limited_game = "five-mens --stones 4 --draw-after 3";

Solved with_reachable(const char* game) {
  const Rules rules = parse_rules(game);
  return Solved(rules, rules.has_limit() ? Metric::dtc : Metric::dtw, {}, true);
}

// Checks every slot of a subspace as the sample does.
std::vector<Mismatch> plain_check(const Folder& folder, const Subspace& subspace) {
  const verification::TableCatalog catalog(verification::tables_in(folder));
  const Slot slots = slot_count(catalog.rules().board(), reachable_table(subspace));
  return check_reachable_sample(catalog, subspace, slots, 1);
}

void expect_exact(const char* game) {
  INFO(game);
  const VerifyReport report =
      verify(with_reachable(game).folder(), {.full = true, .threads = 2, .sample_size = 2000});
  CAPTURE(report.faults, report.mismatches.size(), report.missing.size());
  CHECK(report.passed());
  const Coverage& coverage = report.coverage.back();
  REQUIRE(coverage.reachable);
  CHECK(coverage.fully_checked == subspaces(report.rules).size());
}

TEST_CASE("reachable positions are proved exact") {
  expect_exact(GENERATE(as<const char*>(), small_game, limited_game, "three-mens"));
}

TEST_CASE("reachable positions are proved exact under each switch", "[.slow-ci]") {
  expect_exact(GENERATE(
      as<const char*>(), "--stones 3", "five-mens --stones 4,3 --capture may --ending-draw-after 2",
      "three-mens --stones 5,3 --draw-after 1", "three-mens --stones 3,5 --draw-after 2",
      "three-mens --stones 4,5 --double-mill two",
      "three-mens --stones 4,5 --double-mill two --mill-stones never --draw-after 4",
      "three-mens --stones 5,4 --double-mill two --capture may --mill-stones always",
      "three-mens --stones 4 --move-while-placing yes --flying yes --mill-stones never",
      "three-mens --stones 4,3 --move-while-placing yes --draw-after 2",
      "seven-mens --stones 4,3 --flying yes"));
}

TEST_CASE("reachable positions are proved exact in larger games", "[.slow-ci]") {
  expect_exact(GENERATE("sesotho --stones 4,3 --draw-after 2", "--board cross --stones 3,4",
                        "--diagonals yes --stones 4 --mill-stones never",
                        "seven-mens --stones 5 --double-mill two --mill-stones never",
                        "five-mens --stones 5,4 --move-while-placing yes --flying empty-hand"));
}

TEST_CASE("one missing or extra mark of a reachable position is found") {
  const auto [game, id] = GENERATE(table<const char*, TableId>({
      {small_game, reachable_table({3, 4, 0, 0})},
      {small_game, reachable_table({3, 4, 1, 0})},
      {limited_game, reachable_table({3, 4, 0, 0})},
  }));
  const bool extra = GENERATE(false, true);
  const bool padding = GENERATE(false, true);
  CAPTURE(game, file_name(id), extra, padding);
  const Solved solved = with_reachable(game);
  const Verdicts marks = read_verdicts(solved.folder(), id);
  const Index index = index_of(parse_rules(game).board(), id);
  RandomPositions random;
  const Slot slot = pick_slot(index.size(), random, [&](Slot s) {
    return !marks[s] == extra && (index.slot(index.stones(s)) != s) == padding;
  });
  forge(solved.folder(), id, slot, extra ? Verdict(0) : std::nullopt);

  const VerifyReport report = verify(solved.folder(), full());
  CHECK(report.proof == ProofLevel::none);
  CHECK(mismatch_at(report, id, slot).value().implied == marks[slot]);
  CHECK(mismatch_at(
      {.rules = report.rules, .mismatches = plain_check(solved.folder(), id.subspace)}, id, slot));
}

TEST_CASE("a reachable position on the wrong side of a no-progress limit is found") {
  const Solved solved = with_reachable(limited_game);
  const Subspace subspace = {3, 4, 0, 0};
  const TableId id = reachable_table(subspace, TableKind::reachable_in_time);
  const Verdicts in_time = read_verdicts(solved.folder(), id);
  const Verdicts reachable = read_verdicts(solved.folder(), reachable_table(subspace));
  const bool extra = GENERATE(false, true);
  RandomPositions random;
  const Slot slot = pick_slot(in_time.size(), random,
                              [&](Slot s) { return reachable[s] && !in_time[s] == extra; });
  forge(solved.folder(), id, slot, extra ? Verdict(0) : std::nullopt);
  CHECK(mismatch_at(verify(solved.folder(), full()), id, slot));
}

// The search skips matrices that have all their stored marks, which an empty table has at once.
TEST_CASE("a table of reachable positions without those after quiet moves is found") {
  const Solved solved = with_reachable(GENERATE(as<const char*>(), small_game, limited_game));
  const Folder folder = solved.folder();
  const Rules rules = folder.rules().value();
  const Subspace subspace = {4, 3, 0, 0};
  // With a limit of one ply, only the positions right after a conversion are in time.
  const Solved one_ply = with_reachable("five-mens --stones 4 --draw-after 1");
  for (const Subspace& side : {subspace, subspace.after(0, 0)}) {
    const Verdicts entered =
        read_verdicts(one_ply.folder(), reachable_table(side, TableKind::reachable_in_time));
    for (const TableId& id : {reachable_table(side), table_to_go_on_from(rules, side)}) {
      write_verdicts(folder.path(), folder.open(id).header(), entered);
    }
  }
  const VerifyReport report = verify(folder, full());
  // The sample has one position of each subspace, so it cannot find so many.
  CHECK(std::ranges::count(report.mismatches, reachable_table(subspace), &Mismatch::table) >= 3);
}

// Returns the slots of the unmarked positions that one or more quiet moves lead to from `start`.
std::set<Slot> unmarked_after(const Rules& rules, const Index& index, const Verdicts& marks,
                              Slot start) {
  const TableId id = reachable_table(four_each);
  std::set<Slot> found;
  for (std::vector<Slot> open = {start}; !open.empty();) {
    const Position position = id.position(index.stones(open.back()));
    open.pop_back();
    for (const Move& move : legal_moves(rules, position)) {
      if (move.makes_progress()) continue;
      const Slot next = index.slot(stones_by_role(play(position, move), id.mover));
      if (!marks[next] && found.insert(next).second) open.push_back(next);
    }
  }
  return found;
}

// While both sides have all their stones, neither can have a mill. If both had one, they could move
// their fourth stones to and fro for ever.
TEST_CASE("a cycle of unreachable positions that mark each other is found", "[.slow-ci]") {
  const Rules rules = parse_rules(small_game);
  const Solved solved = with_reachable(small_game);
  const TableId id = reachable_table(four_each);
  const Index index = index_of(rules.board(), id);
  Verdicts marks = read_verdicts(solved.folder(), id);
  RandomPositions random;
  std::set<Slot> cycle;
  pick_slot(index.size(), random, [&](Slot slot) {
    if (!marks[slot]) cycle = unmarked_after(rules, index, marks, slot);
    return cycle.contains(slot);
  });
  for (Slot slot = 0; slot < marks.size(); ++slot) {
    if (!marks[slot] && cycle.contains(index.slot(index.stones(slot)))) marks[slot] = 0;
  }
  write_verdicts(solved.folder().path(), solved.folder().open(id).header(), marks);

  CHECK(plain_check(solved.folder(), four_each).empty());
  const std::vector<Mismatch> found = verify(solved.folder(), full()).mismatches;
  const auto first = std::ranges::find(found, id, &Mismatch::table);
  REQUIRE(first != found.end());
  CHECK(cycle.contains(index.slot(stones_by_role(first->position, id.mover))));
}

TEST_CASE("a wrong count of reachable positions is found") {
  const Solved solved = with_reachable(small_game);
  const auto is_found = [&](const TableId& id, const VerifyOptions& options, const auto& change) {
    solved.change_summary(id, change);
    return has_fault(verify(solved.folder(), options), solved.file(id).string());
  };
  SECTION("among the marks") {
    CHECK(
        is_found(reachable_table(four_each), quick(), [](Summary& s) { ++s.counts[0].positions; }));
  }
  SECTION("among their classes") {
    CHECK(is_found(reachable_table(four_each), full(), [](Summary& s) { ++s.counts[0].classes; }));
  }
  SECTION("among the outcomes, where there are distances") {
    solved.change_summary(reachable_counts_of({four_each}),
                          [](Summary& s) { ++s.counts[0].classes; });
    CHECK(has_fault(verify(solved.folder(), quick()), file_name(reachable_counts_of({four_each}))));
  }
  SECTION("among the distances, with the right total") {
    const TableId id = {four_each, GENERATE(attacker, defender),
                        GENERATE(Metric::dtc, Metric::dtw)};
    CHECK(is_found(reachable_counts_of(id), full(), [](Summary& s) {
      --s.counts.back().positions;
      ++s.counts.front().positions;
    }));
  }
}

TEST_CASE("an example at the longest reachable distance must itself be reachable") {
  const Solved solved = with_reachable(small_game);
  const Folder folder = solved.folder();
  // Any table of losses will do that has an unreachable position at that distance.
  const auto id = std::ranges::find_if(folder.tables(), [&](const TableId& table) {
    if (table.metric != Metric::dtw || table.mover != defender) return false;
    const std::vector<Count> all = folder.open(table).header().summary.counts;
    const std::vector<Count> some = folder.open(reachable_counts_of(table)).header().summary.counts;
    return reachable_table(table.subspace).mover == defender && !some.empty() &&
           some.back() != all[some.size() - 1];
  });
  REQUIRE(id != folder.tables().end());
  const Verdicts distances = read_verdicts(folder, *id);
  const Verdicts marks = read_verdicts(folder, reachable_table(id->subspace));
  const Index index = index_of(parse_rules(small_game).board(), *id);
  RandomPositions random;
  solved.change_summary(reachable_counts_of(*id), [&](Summary& summary) {
    summary.example = index.stones(pick_slot(index.size(), random, [&](Slot slot) {
      return !marks[slot] && distances[slot] == std::ssize(summary.counts) - 1;
    }));
  });
  CHECK(has_fault(verify(folder, full()), "its example"));
}

TEST_CASE("a wrong count of reachable outcomes is found where there are no distances") {
  const Solved solved(parse_rules(small_game), Metric::outcome, {}, true);
  const TableId id = reachable_counts_of({{3, 3, 1, 1}, GENERATE(attacker, defender)});
  solved.change_summary(id, [](Summary& s) { ++s.counts[0].positions; });
  const VerifyReport report = verify(solved.folder(), full());
  CHECK(report.faults.size() == 1);
  CHECK(has_fault(report, file_name(id)));
}

TEST_CASE("a missing or damaged table of reachable positions is named") {
  const Solved solved = with_reachable(limited_game);
  const TableId id =
      GENERATE(reachable_table(four_each), reachable_table(four_each, TableKind::reachable_in_time),
               reachable_counts_of({four_each, attacker, Metric::dtc}));
  SECTION("missing") {
    std::filesystem::remove(solved.file(id));
    const VerifyReport report = verify(solved.folder(), full());
    CHECK(!report.failed());
    CHECK(report.missing == std::vector{id});
  }
  SECTION("damaged") {
    std::string bytes = read_file(solved.file(id));
    bytes[bytes.size() - 5] ^= 1;
    write_file(solved.file(id), bytes);
    const VerifyReport report = verify(solved.folder(), full());
    CHECK(report.faults.size() == 1);
    CHECK(has_fault(report, solved.file(id).string()));
  }
}

TEST_CASE("reachable positions have a digest of their own") {
  const Solved solved = with_reachable("--stones 3");
  const VerifyReport with = verify(solved.folder(), quick());
  const VerifyReport without = verify(Solved(with.rules).folder(), quick());
  REQUIRE(with.coverage.size() == without.coverage.size() + 1);
  for (std::size_t i = 0; i < without.coverage.size(); ++i) {
    CHECK(with.coverage[i].digest == without.coverage[i].digest);
  }
  const Coverage& coverage = with.coverage.back();
  CHECK(coverage.digest == coverage.known_digest);

  const TableId id = reachable_table({3, 3, 0, 0});
  forge(solved.folder(), id, 0, read_verdicts(solved.folder(), id)[0] ? std::nullopt : Verdict(0));
  CHECK(has_fault(verify(solved.folder(), quick()), coverage.known_digest));
}

}  // namespace
}  // namespace merels
