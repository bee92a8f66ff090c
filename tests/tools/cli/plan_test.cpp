// `plan`, and solves that are cut into jobs. tests/tools/cluster runs its script on a real Slurm.
#include <nlohmann/json.hpp>

#include "solver/schedule/estimate.hpp"
#include "solver/solve.hpp"
#include "solver/tables/folder_lock.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/program.hpp"

namespace merels {
namespace {

Plan whole_plan(const Rules& rules, Metric detail) {
  return make_plan(rules, detail, std::nullopt, Access::shared);
}

std::string steps_text(StepRange range) {
  return std::to_string(range.first) + "-" + std::to_string(range.last);
}

TEST_CASE("a plan counts what is left to do, and changes nothing") {
  const TempFolder temp;
  const std::string folder = temp / "db";
  const auto plan = [&](const std::string& max_total) {
    return nlohmann::json::parse(
        merels({"plan", "--json", "--db", folder, "--max-total", max_total}).out);
  };
  CHECK(plan("6")["positions"] == 2024 * 1330);  // 3 of 24 points, and 3 of the other 21
  CHECK(plan("6")["classes"] == 169'626);
  CHECK(plan("7")["tables_missing"] == 12);
  CHECK_FALSE(std::filesystem::exists(folder));
  merels({"solve", "--db", folder, "--max-total", "6"});
  CHECK(plan("7")["tables_missing"] == 8);
  CHECK(plan("6")["disk"] == 0);
  CHECK(plan("18")["seconds"] > plan("12")["seconds"]);
  CHECK_THAT(merels({"plan"}).out, ContainsSubstring("428,026,181,393, or 26,761,357,420 up to"));

  check_failed(merels({"plan", "--db", folder, "--rules", "lasker"}), 2, "has the rules");
  check_failed(merels({"plan", "--draw-after", "50", "--distance", "none"}), 2,
               "use --distance capture");
  check_failed(merels({"plan", "--slurm", "--memory", "100M"}), 1, "a job needs");
  check_failed(merels({"solve", "--db", folder, "--max-total", "7", "--memory", "1M"}), 1,
               "allow more with --memory");
}

TEST_CASE("the disk that a solve needs has room for the work files that it holds at once") {
  const auto table = [](int stones) { return TableId{{stones, 3}, attacker, Metric::dtw}; };
  // A chain: each step reads the work file of the one before it.
  const auto saving = [&](int stones, std::vector<TableId> inputs) {
    return Step{{table(stones)}, std::move(inputs), {}, WorkFile::always};
  };
  std::vector<Step> steps = {saving(7, {}),
                             saving(6, {table(7)}),
                             saving(5, {table(6)}),
                             {.planes = {table(4)}, .inputs = {table(5)}}};
  const auto file = [&](int stones) {
    return disk_for(std::array{saving(stones, {})}, Access::sole);
  };
  CHECK(disk_for(steps, Access::sole) == file(7) + file(6));
  CHECK(disk_for(steps, Access::shared) == file(7) + file(6) + file(5));
  steps.back().inputs.push_back(table(7));
  CHECK(disk_for(steps, Access::sole) == file(7) + file(6) + file(5));
}

TEST_CASE("the jobs of a large game are of a size, and many can run at once") {
  const Rules rules = parse_rules("lasker");
  const std::vector<Step> steps = whole_plan(rules, Metric::outcome).steps;
  const std::vector<Job> jobs = cut_into_jobs(steps, seconds_for(steps) / 50);
  std::vector<double> ends;
  int next = 1;
  for (const Job& job : jobs) {
    CHECK(std::exchange(next, job.range().last + 1) == job.range().first);
    CHECK(seconds_for(job.steps) <= seconds_for(steps) / 50);
    double start = 0;
    for (const int earlier : job.after) start = std::max(start, ends.at(earlier));
    ends.push_back(start + seconds_for(job.steps));
  }
  CHECK(next == static_cast<int>(steps.size()) + 1);
  CHECK(jobs.size() < 100);
  CHECK(ends.back() < seconds_for(steps) / 3);
}

TEST_CASE("jobs that run at once, each twice, give the bytes of one solve") {
  const TempFolder folder;
  const Rules rules = {.stones = {3, 4}, .flying = Flying::no};
  const std::vector<Step> steps = whole_plan(rules, Metric::dtw).steps;
  const std::vector<Job> jobs = cut_into_jobs(steps, seconds_for(steps) / 3);
  REQUIRE(jobs.size() > 3);
  check_failed(merels(solve_small(folder.path(), {"--steps", "9999"})), 2, "run from 1 to");
  const Result early =
      merels(solve_small(folder.path(), {"--steps", steps_text(jobs.back().range())}));
  check_failed(early, 3, "which an earlier step must make");
  for (const Job& job : jobs) {
    const auto command = solve_small(folder.path(), {"--steps", steps_text(job.range())});
    Process duplicate(command);
    CHECK(merels(command).status == 0);
    CHECK(duplicate.wait().status == 0);
  }
  CHECK_THAT(merels(solve_small(folder.path())).err, ContainsSubstring("are there already"));
  CHECK((tables_in(folder.path()) == tables_in(small_game())));
  CHECK_FALSE(std::filesystem::exists(folder / "merels-drafts"));
}

TEST_CASE("a whole solve and a job do not share a folder") {
  const TempFolder folder;
  for (const Access access : {Access::sole, Access::shared}) {
    const FolderLock lock(folder.path(), access);
    std::vector<std::string> steps;
    if (access == Access::sole) steps = {"--steps", "1"};
    check_failed(merels(solve_small(folder.path(), steps)), 1, "another solver is at work");
  }
}

}  // namespace
}  // namespace merels
