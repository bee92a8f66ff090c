// The `plan` command: what a solve would need, as text, as JSON or as a script for Slurm.
#include <fmt/format.h>

#include <cmath>

#include "db/index/symmetry.hpp"
#include "db/table/folder.hpp"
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
    if (options.max_total && !within_total(subspace, *options.max_total)) continue;
    total += {position_count(subspace), class_count(subspace)};
  }
  return total;
}

Plan plan_for(const SolveOptions& options) {
  check_options(options);
  const Folder folder(options.folder);
  return make_plan(options.rules, options.detail, options.max_total,
                   {[&](const TableId& id) { return folder.has(id); },
                    [](const TableId& /*id*/) { return false; }});
}

// The solve may run on another machine, so the memory that is free here does not limit it.
Estimate estimate_plan(const SolveOptions& options, const Plan& plan, const Costs& costs) {
  Estimate estimate = estimate_steps(plan.steps, costs, options.threads);
  estimate.tables_wanted = plan.tables_wanted;
  if (options.memory) estimate.memory_limit = *options.memory;
  if (plan.steps.empty()) estimate.memory_needed = estimate.memory_limit = 0;
  return estimate;
}

std::string estimate_text(const SolveOptions& options, const Estimate& estimate) {
  const Count size = database_size(options);
  std::string text =
      fmt::format("Rules:     {}\nDatabase:  {}\nPositions: {}, or {} up to symmetry\n",
                  describe(options.rules), options.folder.string(), grouped(size.positions),
                  grouped(size.classes));
  const std::string wanted = grouped(estimate.tables_wanted);
  if (estimate.tables_missing == 0)
    return text + "Tables:    all " + wanted + " are there already\n";
  text += fmt::format("Tables:    {} of {} to make\n", grouped(estimate.tables_missing), wanted);
  text += fmt::format("Memory:    needs {}, may use {} ({} free)\n",
                      readable_size(estimate.memory_needed), readable_size(estimate.memory_limit),
                      readable_size(free_memory()));
  text += fmt::format("Disk:      about {} ({} free)\n", readable_size(estimate.disk_needed),
                      readable_size(free_disk(options.folder)));
  return text + fmt::format("Time:      about {} on {}\n",
                            time_text(estimate.work / estimate.threads),
                            counted(options.threads, "thread", "threads"));
}

std::string estimate_json(const SolveOptions& options, const Estimate& estimate) {
  const Count size = database_size(options);
  return json_text({{"rules", describe(options.rules)},
                    {"database", options.folder.string()},
                    {"positions", size.positions},
                    {"classes", size.classes},
                    {"tables", estimate.tables_wanted},
                    {"tables_missing", estimate.tables_missing},
                    {"memory_needed", estimate.memory_needed},
                    {"memory_limit", estimate.memory_limit},
                    {"disk", estimate.disk_needed},
                    {"threads", options.threads},
                    {"seconds", std::round(100 * (estimate.work / estimate.threads)) / 100}});
}

// By default a job has work for some 20 seconds, which is well above what Slurm takes to start it,
// or 1/200 of the solve if that is more. The factor just over 1 allows for rounding.
void print_slurm_script(const SolveOptions& options, const Plan& plan, const Costs& costs,
                        std::optional<int> shares) {
  const Estimate estimate = estimate_plan(options, plan, costs);
  const double each =
      shares ? estimate.work / *shares : std::max(20.0 * options.threads, estimate.work / 200);
  const std::vector<Job> jobs = cut_into_jobs(plan.steps, costs, each * 1.000001);
  print(slurm_script(options, jobs));
  tell(
      fmt::format("{} of {} each, and one to finish; about {} of disk. Run the script to submit.\n",
                  counted(jobs.size(), "job", "jobs"), counted(options.threads, "core", "cores"),
                  readable_size(estimate.disk_for_jobs)));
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
      ->excludes("--json");
  line.add_number("--split", "N", shares, 1, 10'000, "Give each job at most about 1/N of the work")
      ->needs("--slurm");
  line.read({"merels plan --rules lasker --distance none",
             "merels plan --slurm --rules lasker --threads 8 --db /shared/lasker > submit.sh"});

  complete_solve_options(where, options);
  const Plan plan = plan_for(options);
  const Costs costs(options.rules, plan.steps);
  if (slurm) {
    print_slurm_script(options, plan, costs, shares);
  } else {
    const Estimate estimate = estimate_plan(options, plan, costs);
    print(json ? estimate_json(options, estimate) : estimate_text(options, estimate));
  }
  return 0;
}

}  // namespace merels
