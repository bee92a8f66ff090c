// A table's bytes depend on the rules alone, never on what happened to the folder before.
#include <array>
#include <filesystem>
#include <map>
#include <optional>
#include <string>

#include "db/table/folder.hpp"
#include "study/search/sample/random_positions.hpp"
#include "system/error.hpp"
#include "tests/solver/databases.hpp"
#include "tests/support/catch.hpp"

namespace merels {
namespace {

// Puts a folder through random solves and removals, all drawn from one seed.
class RandomHistory {
 public:
  explicit RandomHistory(int seed, const std::optional<Rules>& rules = {})
      : random_(seed), rules_(rules ? *rules : random_rules(seed)) {
    log_ = "seed " + std::to_string(seed) + ", rules " + describe(rules_);
  }

  void check() {
    const SolveOptions whole = {folder_.path(), rules_, most_detail(rules_)};
    solve(whole);
    fresh_ = files_in(folder_.path());

    // The first round begins with an empty folder, and the second with a finished one.
    std::filesystem::remove_all(folder_.path());
    std::filesystem::create_directory(folder_.path());
    for (int round = 0; round < 2; ++round) {
      for (int event = 0; event < 3; ++event) {
        if (round > 0 || one_in(3)) remove_tables();
        solve_some();
        check_tables_so_far();
      }
      log_ += "\nsolve all";
      solve(whole);
      check_tables_so_far();
      INFO(log_);
      REQUIRE((files_in(folder_.path()) == fresh_));
    }
  }

 private:
  int between(int least, int most) {
    return least + static_cast<int>(random_.below(most - least + 1));
  }
  bool one_in(int cases) { return random_.below(cases) == 0; }

  // The stones and the no-progress limit decide what kinds of step there are, so any six seeds in a
  // row try each number of stones with and without a limit. The shortest limit comes first, since
  // it changes the most values. So few stones can neither close two mills nor fill the board.
  Rules random_rules(int seed) {
    constexpr std::array<std::array<int, 2>, 3> stones = {{{3, 3}, {4, 3}, {3, 4}}};
    return {.stones = stones.at(seed % stones.size()),
            .flying = one_in(2) ? Flying::yes : Flying::no,
            .mill_stones = static_cast<MillStones>(between(0, 2)),
            .diagonals = one_in(2),
            .move_while_placing = one_in(4),
            .draw_after = seed % 2 == 1 ? 1 + seed / 6 % 6 : 0};
  }

  // Removes all or some of the tables and work files of some kinds, a kind being a metric and a
  // role.
  void remove_tables() {
    // The set has two bits for each metric. Often it is one whole metric, so that the tables
    // that are made together with it stay behind.
    const int metric = between(0, static_cast<int>(most_detail(rules_)));
    const int kinds = one_in(3) ? between(1, 63) : 0b11 << 2 * metric;
    const int rarity = one_in(2) ? 1 : between(2, 8);
    log_ += "\nremove";
    for (const auto& [name, bytes] : files_in(folder_.path())) {
      const auto id = parse_file_name(std::filesystem::path(name).filename().string());
      if (!id || (kinds >> (2 * static_cast<int>(id->metric) + id->mover) & 1) == 0) continue;
      if (!one_in(rarity)) continue;
      std::filesystem::remove(folder_ / name);
      log_ += " " + name;
    }
  }

  SolveOptions random_options() {
    SolveOptions options = {folder_.path(), rules_};
    if (rules_.draw_after == 0) options.detail = static_cast<Metric>(between(0, 2));
    options.threads = between(1, 4);
    log_ += "\nsolve to metric " + std::to_string(static_cast<int>(options.detail)) + " on " +
            std::to_string(options.threads) + " threads";
    if (one_in(4)) {
      options.max_total = between(6, 7);
      log_ += ", max total " + std::to_string(*options.max_total);
    }
    if (one_in(2)) {
      options.memory = estimate_of(options).memory_needed;
      log_ += ", least memory";
    }
    return options;
  }

  void solve_some() {
    SolveOptions options = random_options();
    const int steps =
        make_plan(rules_, options.detail, options.max_total, Access::shared).steps_in_all;
    if (one_in(3)) {
      const int first = one_in(2) ? 1 : between(1, steps);
      options.step_range = {first, between(first, steps)};
      log_ += ", steps " + std::to_string(first) + "-" + std::to_string(options.step_range->last);
    }
    int steps_until_stop = one_in(3) ? between(1, (steps + 1) / 2) : steps + 1;
    const auto count_down = [&](double, const Subspace&) {
      if (--steps_until_stop == 0) throw Stop();
    };

    INFO(log_);
    try {
      solve(options, {{}, count_down});
    } catch (const Stop&) {
      log_ += ", stopped";
    } catch (const Error& error) {
      // Steps are rightly refused while a table of an earlier step is missing.
      if (!options.step_range || error.fault() != Fault::missing_table) FAIL(error.what());
      log_ += ", refused";
    }
  }

  // A wrong table must be caught even if the next event removes it.
  void check_tables_so_far() {
    INFO(log_);
    const Folder found(folder_.path());
    for (const TableId& id : found.tables()) {
      INFO(file_name(id));
      REQUIRE((read_file(folder_ / file_name(id)) == fresh_.at(file_name(id))));
    }
  }

  RandomPositions random_;
  Rules rules_;
  TempFolder folder_;
  std::map<std::string, std::string> fresh_;
  std::string log_;  // shown with a failure
};

TEST_CASE("outcomes that are made again beside their dtc tables keep the no-progress limit") {
  const TempFolder folder;
  const SolveOptions options = {folder.path(), {.stones = {4, 3}, .draw_after = 1}};
  solve(options);
  const auto fresh = files_in(folder.path());
  for (const TableId& id : all_tables(options.rules, Metric::outcome)) {
    REQUIRE(std::filesystem::remove(folder / file_name(id)));
  }
  solve(options);
  CHECK(Folder(folder.path()).open({{3, 2, 0, 1}}).header().summary.total().positions == 175'104);
  CHECK((files_in(folder.path()) == fresh));
}

TEST_CASE("random histories give the bytes of a fresh solve", "[.slow-ci]") {
  RandomHistory(GENERATE(range(0, 6))).check();
}

// Two mills at once take five stones, and a second capture matters only to a side with four.
TEST_CASE("random histories give those bytes where two mills take two stones", "[.slow-rules]") {
  const Rules rules = GENERATE(
      Rules{.stones = {5, 4}, .double_mill_takes_two = true},
      Rules{.stones = {4, 5}, .double_mill_takes_two = true, .diagonals = true, .draw_after = 2});
  RandomHistory(1, rules).check();
}

TEST_CASE("many more random histories give the bytes of a fresh solve", "[.slow]") {
  RandomHistory(GENERATE(range(6, 200))).check();
}

}  // namespace
}  // namespace merels
