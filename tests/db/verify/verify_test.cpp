// Tests that solved games pass verification, and that each kind of damage or forgery is found.
#include "db/verify/verify.hpp"

#include <algorithm>
#include <map>

#include "db/pack/pack.hpp"
#include "db/table/table_scan.hpp"
#include "db/verify/compact_check.hpp"
#include "db/verify/digest.hpp"
#include "db/verify/full_check.hpp"
#include "solver/solve.hpp"
#include "study/search/sample/random_positions.hpp"
#include "tests/db/verify/forgery.hpp"
#include "tests/db/verify/solved.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/errors.hpp"
#include "tests/support/files.hpp"

namespace merels {
namespace {

namespace fs = std::filesystem;

constexpr Rules three_stones = {.stones = {3, 3}};
constexpr Rules sliding = {
    .stones = {3, 3}, .flying = Flying::no, .diagonals = true};  // no known digest
constexpr Subspace three_each = {3, 3, 0, 0};

void expect_proof(const Rules& rules) {
  INFO(describe(rules));
  const Solved solved(rules, rules.has_limit() ? Metric::dtc : Metric::dtw);
  const VerifyReport report = verify(solved.folder(), {.full = true, .sample_size = 500});
  CAPTURE(report.faults);
  CHECK(report.passed());
  CHECK(report.proof == ProofLevel::all_values);
  CHECK(report.sampled_positions == 500);
  for (const Coverage& coverage : report.coverage) {
    CHECK(coverage.sampled == coverage.in_game);
    CHECK(coverage.fully_checked == coverage.in_game);
  }
}

TEST_CASE("a solved game passes, and is proved") {
  expect_proof(three_stones);
  expect_proof(
      {.stones = {3, 3}, .flying = Flying::no, .move_while_placing = true, .draw_after = 9});
}

TEST_CASE("a solved game whose captures may lapse is proved", "[.slow-ci]") {
  expect_proof({.stones = {3, 4}, .flying = Flying::no, .mill_stones = MillStones::never});
}

TEST_CASE("solved games on other boards and with optional captures or an ending limit are proved") {
  expect_proof(parse_rules(
      GENERATE("three-mens", "--board three --stones 4 --double-mill two --capture may",
               "six-mens --stones 4 --ending-draw-after 5", "--board seven --stones 3")));
}

TEST_CASE("solved games on the boards of 25 points are proved", "[.slow-ci]") {
  expect_proof(parse_rules(GENERATE("--board cross --stones 3", "sesotho --stones 3 --flying no")));
}

// Each pair of games has the same tables, and some different values.
TEST_CASE("the values of a game fail as those of one that differs in a single rule") {
  const auto [game, change] = GENERATE(table<const char*, const char*>({
      {"--board cross --stones 3 --flying no", "--board sesotho"},
      {"--board three --stones 4", "--capture may"},
      {"six-mens --stones 4", "--ending-draw-after 5"},
      {"six-mens --stones 4 --ending-draw-after 5", "--draw-after 5"},
  }));
  INFO(game << " " << change);
  const Rules claimed = parse_rules(change, parse_rules(game));
  const Solved solved(parse_rules(game), Metric::dtc, 8);
  const Folder folder = solved.folder();
  const TempFolder relabelled;
  for (const TableId& id : folder.tables()) {
    TableHeader header = folder.open(id).header();
    header.rules = claimed;
    write_verdicts(relabelled.path(), header,
                   id.stores_values() ? read_verdicts(folder, id) : Verdicts());
  }

  // The full check runs alone, so that the sample cannot find the faults for it.
  const Folder wrong(relabelled.path());
  const verification::TableCatalog catalog(verification::tables_in(wrong));
  bool found = false;
  check_fully(catalog, tables_for_full_check(catalog), 200, 2,
              [&](const TableId&, const verification::Findings& findings) {
                found = found || !findings.mismatches.empty();
              });
  CHECK(found);
  CHECK(!verify(wrong, {.threads = 2}).mismatches.empty());
}

TEST_CASE("on a board of two rings, a wrong value is found in the second matrix that shows it") {
  const Rules rules = parse_rules("six-mens --stones 3");
  const Solved solved(rules, Metric::outcome);
  const TableId id = {three_each, attacker};
  const Index index = index_of(rules.board(), id);
  RandomPositions random;
  const Slot slot = pick_slot(index.size(), random, [&](Slot candidate) {
    return index.first_cell(index.stones(candidate)).matrix != index.cell(candidate).matrix;
  });
  forge(solved.folder(), id, slot,
        read_verdicts(solved.folder(), id)[slot] ? std::nullopt : Verdict(0));
  CHECK(mismatch_at(verify(solved.folder(), full()), id, slot));
}

TEST_CASE("a sample proves nothing, and outcomes alone prove only the draws") {
  const VerifyReport sampled = verify(Solved(three_stones).folder(), quick());
  CHECK(sampled.passed());
  CHECK(sampled.start == Value{.outcome = Outcome::win, .dtw = 23});
  CHECK(sampled.proof == ProofLevel::none);
  CHECK(sampled.coverage.front().fully_checked == 0);
  CHECK(verify(Solved(three_stones, Metric::outcome).folder(), full()).proof == ProofLevel::draws);
}

TEST_CASE("the sample grows with the database, up to its limit") {
  CHECK(verify(Solved(sliding).folder()).sampled_positions == 2'000);
  CHECK(verification::sample_size_for({}, 500'000'000) == 50'000);
  CHECK(verification::sample_size_for({}, 30'000'000'000) == 1'000'000);
  CHECK(verification::sample_size_for({.full = true}, 30'000'000'000) == 30'000);
}

TEST_CASE("one wrong outcome is found, though its checksums are sound") {
  const Metric detail = GENERATE(Metric::outcome, Metric::dtc);
  const Subspace subspace =
      GENERATE(Subspace{3, 3, 0, 0}, Subspace{2, 3, 1, 0}, Subspace{1, 1, 2, 2});
  const Role mover = GENERATE(attacker, defender);
  const bool padding = GENERATE(false, true);
  if (detail == Metric::dtc && !subspace.moving_phase()) return;  // it has no dtc
  const TableId id = {subspace, mover};
  INFO(file_name(id) << (padding ? ", padding" : ""));

  const Solved solved(sliding, detail);
  const Verdicts verdicts = read_verdicts(solved.folder(), id);
  const Index index = index_of(standard_board, id);
  RandomPositions random(index.size() + mover);
  const Slot slot = pick_slot(index.size(), random, [&](Slot candidate) {
    return (index.slot(index.stones(candidate)) != candidate) == padding;
  });
  const Verdict wrong = verdicts[slot] ? std::nullopt : Verdict(0);
  forge(solved.folder(), id, slot, wrong);

  const VerifyReport report = verify(solved.folder(), full());
  CHECK(report.proof == ProofLevel::none);
  const Mismatch found = mismatch_at(report, id, slot).value();
  CHECK(found.stored == wrong);
  CHECK(found.implied == verdicts[slot]);
}

TEST_CASE("one wrong distance is found, though its checksums are sound") {
  const TableId id = GENERATE(TableId{three_each, defender, Metric::dtc},
                              TableId{three_each, defender, Metric::dtw},
                              TableId{{2, 3, 1, 0}, defender, Metric::dtw});
  const int error = GENERATE(-2, 600);
  INFO(file_name(id) << ", off by " << error);

  const Solved solved(sliding, id.metric);
  const Verdicts verdicts = read_verdicts(solved.folder(), id);
  RandomPositions random(error + 2);
  const Slot slot =
      pick_slot(verdicts.size(), random, [&](Slot candidate) { return verdicts[candidate] >= 2; });
  const int wrong = verdicts[slot].value() + error;
  forge(solved.folder(), id, slot, wrong);

  const VerifyReport report = verify(solved.folder(), full());
  CHECK(report.failed());
  CHECK(mismatch_at(report, id, slot).value().stored == wrong);
}

TEST_CASE("the sample finds a table that is widely wrong, where the seed says") {
  const TableId id = {three_each, defender, GENERATE(Metric::outcome, Metric::dtc, Metric::dtw)};
  const Solved solved(sliding, id.metric);
  Verdicts verdicts = read_verdicts(solved.folder(), id);
  for (Verdict& verdict : verdicts) {
    if (verdict) verdict = id.metric == Metric::outcome ? std::nullopt : Verdict(2);
  }
  write_verdicts(solved.folder().path(), solved.folder().open(id).header(), verdicts);

  const auto found = [&](int threads, std::uint64_t seed) {
    return verify(solved.folder(), {.threads = threads, .seed = seed, .sample_size = 2000})
        .mismatches;
  };
  const std::vector<Mismatch> first = found(1, 1);
  CHECK(std::any_of(first.begin(), first.end(), [&](const Mismatch& m) { return m.table == id; }));
  CHECK(found(2, 1) == first);
  CHECK(found(2, 2) != first);
}

TEST_CASE("without --full, one wrong value shows in the digest of a known game") {
  const TableId id = {three_each, defender, GENERATE(Metric::outcome, Metric::dtc, Metric::dtw)};
  const Solved solved(three_stones);
  const auto coverage = [&] {
    return verify(solved.folder(), quick()).coverage[static_cast<int>(id.metric)];
  };
  const Coverage before = coverage();
  CHECK(before.digest == before.known_digest);

  const Verdicts verdicts = read_verdicts(solved.folder(), id);
  RandomPositions random;
  const Slot slot =
      pick_slot(verdicts.size(), random, [&](Slot s) { return verdicts[s].has_value(); });
  forge(solved.folder(), id, slot, id.metric == Metric::outcome ? std::nullopt : Verdict(100));
  CHECK(has_fault(verify(solved.folder(), quick()), before.known_digest));
}

TEST_CASE("a digest is XXH3-128 as xxh128sum prints it") {
  CHECK(verification::Digest().hex() == "99aa06d3014798d86001c324468d497f");
}

TEST_CASE("a wrong summary is found") {
  const Solved solved(sliding);
  const auto is_found = [&](const TableId& id, const VerifyOptions& options, const auto& change) {
    solved.change_summary(id, change);
    return has_fault(verify(solved.folder(), options), solved.file(id).string());
  };
  const TableId win_distances = {three_each, attacker, Metric::dtw};
  SECTION("its total") {
    CHECK(is_found({three_each}, quick(), [](Summary& s) { ++s.counts.front().positions; }));
  }
  SECTION("its total, in a full check") {
    const Role mover = GENERATE(attacker, defender);
    const TableId id = {GENERATE(as<Subspace>(), three_each, Subspace{2, 2, 1, 1}), mover};
    solved.change_summary(id, [](Summary& s) {
      s.counts = {{s.total().positions + 1, s.total().classes}};
    });
    CHECK(has_fault(verify(solved.folder(), full()), file_name(id)));
  }
  SECTION("its classes") {
    CHECK(is_found(win_distances, full(), [](Summary& s) {
      ++s.counts[1].classes;
      --s.counts[3].classes;
    }));
  }
  SECTION("its example") {
    CHECK(is_found(win_distances, full(), [](Summary& s) { s.example = {0b1011, 0b111 << 16}; }));
  }
}

TEST_CASE("a damaged file is named, and the rest is still checked") {
  const Solved solved(sliding);
  const TableId id = {three_each, defender, GENERATE(Metric::outcome, Metric::dtw)};
  std::string bytes = read_file(solved.file(id));
  SECTION("an altered block") { bytes[bytes.size() - 5] ^= 1; }
  SECTION("a truncated file") { bytes.pop_back(); }
  SECTION("a file of another game") { bytes = read_file(Solved(three_stones).file(id)); }
  write_file(solved.file(id), bytes);

  const VerifyReport report = verify(solved.folder(), full());
  CHECK(report.faults.size() == 1);
  CHECK(has_fault(report, solved.file(id).string()));
  const Coverage& coverage = report.coverage[static_cast<int>(id.metric)];
  CHECK(coverage.stored == coverage.in_game - 1);
  CHECK(coverage.fully_checked > 0);
  CHECK(coverage.fully_checked < coverage.stored);
}

TEST_CASE("a table that the game does not have is named") {
  const Solved solved(sliding);
  fs::copy(solved.file({three_each}), solved.file({{4, 4, 0, 0}}));
  CHECK(has_fault(verify(solved.folder(), quick()), "4-4-0-0.wins.mrl"));
}

TEST_CASE("a missing table is named, and does not pass") {
  const Solved solved(sliding);
  const std::vector<TableId> removed =
      GENERATE(std::vector<TableId>{{three_each, defender}},
               std::vector<TableId>{{three_each, attacker, Metric::dtc},
                                    {three_each, defender, Metric::dtc}},
               std::vector<TableId>{{{0, 0, 3, 3}, attacker, Metric::dtw}});
  for (const TableId& id : removed) fs::remove(solved.file(id));
  const VerifyReport report = verify(solved.folder(), full());
  CHECK(report.missing == removed);
  CHECK(!report.failed());
  CHECK(!report.passed());
  CHECK(report.proof == ProofLevel::none);
}

TEST_CASE("a database that is whole up to a total passes as a partial one") {
  const Solved solved({}, Metric::dtc, 6);
  const VerifyReport report = verify(solved.folder(), full());
  CHECK(report.passed());
  CHECK(report.start.outcome == Outcome::unknown);
  CHECK(report.coverage.front().fully_checked == 1);
  CHECK(!report.coverage.front().whole());
}

TEST_CASE("a compact file is proved, and has the digests of its folder") {
  const Rules rules = GENERATE(values<Rules>({
      three_stones,
      {.stones = {3, 3}, .flying = Flying::no, .move_while_placing = true, .draw_after = 9},
      parse_rules("six-mens --stones 4 --ending-draw-after 5"),
      parse_rules("--board seven --stones 3,4 --capture may"),
  }));
  INFO(describe(rules));
  const Solved solved(rules, rules.has_limit() ? Metric::dtc : Metric::dtw);
  VerifyOptions options = full();
  double unpacked = 0;
  options.on_progress = [&](VerifyStage stage, double share_done) {
    if (stage == VerifyStage::unpacking) unpacked = share_done;
  };
  const VerifyReport report = verify_compact(solved.packed(), options);
  CAPTURE(report.faults);
  CHECK(report.proof == ProofLevel::all_values);
  CHECK(unpacked == 1);

  const VerifyReport of_folder = verify(solved.folder(), quick());
  for (const Metric metric : {Metric::outcome, Metric::dtc}) {
    const Coverage& coverage = report.coverage[static_cast<int>(metric)];
    CHECK(coverage.fully_checked == coverage.in_game);
    CHECK(coverage.digest == of_folder.coverage[static_cast<int>(metric)].digest);
    CHECK((coverage.digest == coverage.known_digest) == (rules == three_stones));
  }
}

TEST_CASE("one wrong value in a compact file is found, and spoils its digest") {
  const TableId id =
      GENERATE(TableId{three_each, defender}, TableId{three_each, defender, Metric::dtc});
  const Solved solved(three_stones);
  const Verdicts verdicts = read_verdicts(solved.folder(), id);
  const Index index = index_of(standard_board, id);
  RandomPositions random;
  const Slot slot = pick_slot(index.size(), random, [&](Slot candidate) {
    return verdicts[candidate] && index.is_only_cell(index.cell(candidate));
  });
  const Verdict wrong = id.metric == Metric::outcome ? std::nullopt : Verdict(300);
  forge(solved.folder(), id, slot, wrong);

  const VerifyReport report = verify_compact(solved.packed(id.metric == Metric::dtc), full());
  CHECK(report.proof == ProofLevel::none);
  CHECK(mismatch_at(report, id, slot).value().stored == wrong);
  CHECK(has_fault(report, "but the known one is"));
}

TEST_CASE("a wrong count of a table that a compact file leaves out is found") {
  const Solved solved(sliding);
  const TableId id = {{1, 1, 2, 2}, attacker};
  TableHeader header = solved.folder().open(id).header();
  ++header.summary.counts.front().classes;
  write_verdicts(solved.folder().path(), header, read_verdicts(solved.folder(), id));
  CHECK(has_fault(verify_compact(solved.packed(), full()), file_name(id)));
}

TEST_CASE("an empty folder is a missing table") {
  const TempFolder empty;
  CHECK(error_from([&] { verify(Folder(empty.path())); }).fault() == Fault::missing_table);
}

TEST_CASE("an interrupted full check carries on, but only with the same values") {
  const Solved solved(sliding);
  const TempFolder checkpoints;
  VerifyOptions options = full();
  options.checkpoint_folder = checkpoints.path();

  VerifyOptions interrupted = options;
  interrupted.on_progress = [](VerifyStage stage, double share_done) {
    if (stage == VerifyStage::every_position && share_done > 0.6) throw std::domain_error("stop");
  };
  const TableId early = {three_each, defender, Metric::dtc};
  const Verdicts verdicts = read_verdicts(solved.folder(), early);
  RandomPositions random;
  const Slot slot =
      pick_slot(verdicts.size(), random, [&](Slot s) { return verdicts[s].has_value(); });

  SECTION("unchanged") {
    CHECK_THROWS_AS(verify(solved.folder(), interrupted), std::domain_error);
    const VerifyReport report = verify(solved.folder(), options);
    CHECK(report.resumed_tables > 0);
    CHECK(report.proof == ProofLevel::all_values);
    CHECK(verify(solved.folder(), options).resumed_tables == 0);
  }
  SECTION("changed in between") {
    CHECK_THROWS_AS(verify(solved.folder(), interrupted), std::domain_error);
    forge(solved.folder(), early, slot, 100);
    const VerifyReport report = verify(solved.folder(), options);
    CHECK(report.resumed_tables == 0);
    CHECK(mismatch_at(report, early, slot));
  }
  SECTION("wrong all along") {
    forge(solved.folder(), early, slot, 100);
    CHECK_THROWS_AS(verify(solved.folder(), interrupted), std::domain_error);
    CHECK(mismatch_at(verify(solved.folder(), options), early, slot));
  }
  SECTION("with nowhere to keep a checkpoint") {
    options.checkpoint_folder = checkpoints / "absent";
    CHECK(verify(solved.folder(), options).passed());
  }
}

}  // namespace
}  // namespace merels
