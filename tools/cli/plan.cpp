// The `plan` command: what a solve would need, as text, as JSON or as a script for Slurm.
#include <fmt/format.h>

#include <cmath>

#include "db/index/symmetry.hpp"
#include "solver/schedule/estimate.hpp"
#include "solver/schedule/memory.hpp"
#include "system/io/json_values.hpp"
#include "system/io/output.hpp"
#include "system/machine/limits.hpp"
#include "system/text.hpp"
#include "tools/cli/commands.hpp"
#include "tools/cli/slurm.hpp"
#include "tools/cli/solve_options.hpp"

namespace merels {
namespace {

// Counts the positions of the whole database, solved or not.
Count database_size(const SolveOptions& options) {
  Count total;
  for (const Subspace& subspace : subspaces(options.rules)) {
    if (options.max_total && least_max_total(subspace) > *options.max_total) continue;
    total += {position_count(options.rules.board(), subspace),
              class_count(options.rules.board(), subspace)};
  }
  return total;
}

// The least memory and the limit. The solve may run on another machine, so a lack of memory here
// does not lower them.
std::pair<std::uint64_t, std::uint64_t> memory_range(const SolveOptions& options,
                                                     const Plan& plan) {
  if (plan.tables_missing() == 0) return {};
  const SolveMemory memory(options.rules, plan.steps, options.threads, plan.reachable);
  return {memory.needed(), options.memory.value_or(memory.default_limit(free_memory()))};
}

std::string plan_text(const SolveOptions& options, const Plan& plan) {
  const Count size = database_size(options);
  std::string text =
      fmt::format("Rules:     {}\n{}Database:  {}\nPositions: {}, or {} up to symmetry\n",
                  describe(options.rules), note_on_board(options.rules), options.folder.string(),
                  grouped(size.positions), grouped(size.classes));
  const std::string wanted = grouped(plan.tables_wanted);
  if (plan.tables_missing() == 0) return text + "Tables:    all " + wanted + " are there already\n";
  const auto [needed, limit] = memory_range(options, plan);
  text += fmt::format("Tables:    {} of {} to make\n", grouped(plan.tables_missing()), wanted);
  text += fmt::format("Memory:    needs {}, may use {} ({} free)\n", readable_size(needed),
                      readable_size(limit), readable_size(free_memory()));
  text +=
      fmt::format("Disk:      about {} ({} free)\n", readable_size(disk_for(plan, Access::sole)),
                  readable_size(free_disk(options.folder)));
  return text + fmt::format("Time:      about {} on {}\n",
                            time_text(seconds_for(plan) / options.threads),
                            counted(options.threads, "thread", "threads"));
}

std::string plan_json(const SolveOptions& options, const Plan& plan) {
  const Count size = database_size(options);
  const auto [needed, limit] = memory_range(options, plan);
  const double seconds = seconds_for(plan) / options.threads;
  return json_text({{"rules", describe(options.rules)},
                    {"database", options.folder.string()},
                    {"positions", size.positions},
                    {"classes", size.classes},
                    {"tables", plan.tables_wanted},
                    {"tables_missing", plan.tables_missing()},
                    {"memory_needed", needed},
                    {"memory_limit", limit},
                    {"disk", disk_for(plan, Access::sole)},
                    {"threads", options.threads},
                    {"seconds", std::round(100 * seconds) / 100}});
}

// By default a job has work for some 20 seconds, which is well above what Slurm takes to start it,
// or 1/200 of the solve if that is more. The factor just over 1 allows for rounding.
void print_slurm_script(const SolveOptions& options, const Plan& plan, std::optional<int> shares) {
  const double work = seconds_for(plan);
  const double each = shares ? work / *shares : std::max(20.0 * options.threads, work / 200);
  const std::vector<Job> jobs = cut_into_jobs(plan.steps, each * 1.000001);
  print(slurm_script(options, jobs));
  tell(
      fmt::format("{} of {} each, and one to finish; about {} of disk. Run the script to submit.\n",
                  counted(jobs.size(), "job", "jobs"), counted(options.threads, "core", "cores"),
                  readable_size(disk_for(plan, Access::shared))));
}

}  // namespace

int run_plan(CommandLine& line, const DatabaseOptions& where) {
  SolveOptions options;
  bool json = false;
  bool slurm = false;
  std::optional<int> shares;
  add_solve_options(line, options);
  line.add_flag("--json", json, "Print one JSON object");
  line.add_flag("--slurm", slurm, "Print a script that submits the solve as Slurm jobs")
      ->excludes("--json")
      ->excludes("--reachable");
  line.add_number("--split", "N", shares, 1, 10'000, "Give each job at most about 1/N of the work")
      ->needs("--slurm");
  line.read({"merels plan --rules lasker --distance none",
             "merels plan --slurm --rules lasker --threads 8 --db /shared/lasker > submit.sh"});

  complete_solve_options(where, options);
  const Plan plan = plan_solve(options, slurm ? Access::shared : Access::sole);
  if (slurm) {
    print_slurm_script(options, plan, shares);
  } else {
    print(json ? plan_json(options, plan) : plan_text(options, plan));
  }
  return 0;
}

}  // namespace merels
