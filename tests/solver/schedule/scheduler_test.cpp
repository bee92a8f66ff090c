// The order in which the scheduler runs steps, and how it fails.
#include "solver/schedule/scheduler.hpp"

#include <algorithm>
#include <map>
#include <string>
#include <vector>

#include "game/rule_table.hpp"
#include "tests/solver/databases.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/files.hpp"

namespace merels {
namespace {

std::vector<Step> steps_for_empty_folder(const Rules& rules, Metric detail) {
  return make_plan(rules, detail, std::nullopt, Access::sole).steps;
}

void run_in_new_folder(const Rules& rules, const std::vector<Step>& steps, int threads,
                       std::uint64_t memory, const std::function<void(const Step&)>& on_done) {
  const TempFolder folder;
  FolderWriter writer(folder.path(), rules, Access::sole);
  SolverContext context(rules, choose_kernels(""), threads);
  run_steps(steps, threads, {memory}, context, writer, on_done);
}

TEST_CASE("the scheduler runs each step once, after its prerequisites") {
  const Rules rules = {.stones = {3, 3}};
  const std::vector<Step> steps = steps_for_empty_folder(rules, Metric::outcome);
  std::vector<int> order;
  run_in_new_folder(rules, steps, 3, SolveMemory(rules, steps, 3).largest_step() * 3,
                    [&](const Step& step) { order.push_back(step.number - 1); });

  REQUIRE(order.size() == steps.size());
  const std::vector<std::set<int>> needed = prerequisites(steps);
  REQUIRE_FALSE(needed.back().empty());
  std::set<int> done;
  for (const int step : order) {
    INFO("step " << step + 1);
    CHECK(std::ranges::includes(done, needed[step]));
    CHECK(done.insert(step).second);
  }
}

TEST_CASE("win distances of the placing phase get work files only if memory is short",
          "[.slow-ci]") {
  const Rules rules = {.stones = {4, 4}, .flying = Flying::no};
  std::vector<Step> steps = steps_for_empty_folder(rules, Metric::dtw);
  const std::uint64_t least = SolveMemory(rules, steps, 1).largest_step();
  std::vector<std::map<std::string, std::string>> tables;
  const auto placing_files_with = [&](std::uint64_t memory) {
    const TempFolder folder;
    FolderWriter writer(folder.path(), rules, Access::shared);  // which removes no work file
    SolverContext context(rules, choose_kernels(""), 1);
    run_steps(steps, 1, {memory}, context, writer, [](const Step&) {});
    writer.finish();
    tables.push_back(files_in(folder.path()));
    std::erase_if(tables.back(),
                  [](const auto& file) { return file.first.starts_with("merels-drafts"); });
    return std::ranges::count_if(steps, [&](const Step& step) {
      return !step.has_cycles() && writer.has_work_file(step.planes.front(), false);
    });
  };
  CHECK(placing_files_with(2 * least) == 0);

  // In this order, the wins for three stones wait for the steps for four.
  std::ranges::stable_sort(steps, {}, [](const Step& step) {
    const TableId& id = step.planes.front();
    const Subspace seen = id.mover == attacker ? id.subspace : id.subspace.after(0, 0);
    return std::pair(id.metric, seen.mover_board + seen.mover_hand);
  });
  CHECK(placing_files_with(least) > 0);
  CHECK((tables.front() == tables.back()));
}

TEST_CASE("a plan for dtw makes every table, and puts each step after what it reads") {
  const Rules rules = GENERATE(Rules(), Rules{.stones = {9, 4}}, Rules{.stones = {4, 9}},
                               parse_rules("tournament"), parse_rules("lasker --stones 5,4"));
  const Access access = GENERATE(Access::sole, Access::shared);
  const std::vector<Step> steps = make_plan(rules, Metric::dtw, std::nullopt, access).steps;
  CHECK(std::ranges::all_of(steps, [](const Step& step) {
    return step.has_cycles() || step.cell_width() == CellWidth::byte;
  }));

  std::set<TableId> made;
  for (const Step& step : steps) {
    REQUIRE(std::ranges::includes(made, step.reads()));
    made.insert(step.to_write.begin(), step.to_write.end());
  }
  CHECK(made.size() == all_tables(rules, Metric::dtw).size());
}

TEST_CASE("the scheduler reports a plan that it cannot carry out") {
  const Rules rules = {.stones = {3, 3}, .draw_after = 1};
  std::vector<Step> steps = steps_for_empty_folder(rules, Metric::dtc);
  steps.resize(1);
  const std::uint64_t enough = SolveMemory(rules, steps, 1).largest_step();
  const auto run_in = [&](std::uint64_t memory) {
    run_in_new_folder(rules, steps, 1, memory, [](const Step&) {});
  };

  SECTION("a step never fits in memory") {
    CHECK_THROWS_WITH(run_in(enough - 1), ContainsSubstring("steps_.size()"));
  }
  SECTION("a step would apply the no-progress limit without measuring dtc") {
    steps.front().measures_dtc = false;
    CHECK_THROWS_WITH(run_in(enough), ContainsSubstring("has_limit()"));
  }
}

}  // namespace
}  // namespace merels
