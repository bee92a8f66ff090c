#include <fmt/format.h>

#include <cmath>

#include "db/index/symmetry.hpp"
#include "db/system/limits.hpp"
#include "db/table/folder.hpp"
#include "game/notation/text.hpp"
#include "tools/cli/slurm.hpp"
#include "tools/cli/solve_options.hpp"
#include "tools/io/json_values.hpp"
#include "tools/io/output.hpp"

namespace merels {
namespace {

struct Outlook {
  SolveOptions options;
  Plan plan;
  Costs costs = Costs(options.rules, plan.steps);
  Needs needs = needs_of(plan.steps, costs, options.threads);

  // Of the whole database, done or not.
  [[nodiscard]] Count size() const {
    Count total;
    for (const Subspace& subspace : subspaces(options.rules)) {
      if (options.max_total && !within_total(subspace, *options.max_total)) continue;
      total += {position_count(subspace), class_count(subspace)};
    }
    return total;
  }

  [[nodiscard]] std::uint64_t least_memory() const {
    return plan.steps.empty() ? 0 : needs.least_memory;
  }

  [[nodiscard]] std::uint64_t memory_limit() const {
    return plan.steps.empty() ? 0 : options.memory.value_or(needs.ample_memory());
  }

  [[nodiscard]] double seconds() const { return needs.work / options.threads; }
};

Outlook look_ahead(SolveOptions options) {
  check_options(options);
  const Folder folder(options.folder);
  Plan plan = make_plan(options.rules, options.detail, options.max_total,
                        {[&](const TableId& id) { return folder.has(id); },
                         [](const TableId& /*id*/) { return false; }});
  return {std::move(options), std::move(plan)};
}

std::string outlook_text(const Outlook& outlook) {
  const Count size = outlook.size();
  std::string text =
      fmt::format("Rules:     {}\nDatabase:  {}\nPositions: {}, or {} up to symmetry\n",
                  describe(outlook.options.rules), outlook.options.folder.string(),
                  grouped(size.positions), grouped(size.classes));
  const std::string wanted = grouped(outlook.plan.tables_wanted);
  if (outlook.plan.steps.empty()) return text + "Tables:    all " + wanted + " are there already\n";
  text += fmt::format("Tables:    {} of {} to make\n", grouped(outlook.needs.tables), wanted);
  text += fmt::format("Memory:    needs {}, may use {} ({} free)\n",
                      readable_size(outlook.least_memory()), readable_size(outlook.memory_limit()),
                      readable_size(free_memory()));
  text += fmt::format("Disk:      about {} ({} free)\n", readable_size(outlook.needs.disk),
                      readable_size(free_disk(outlook.options.folder)));
  return text + fmt::format("Time:      about {} on {}\n", time_text(outlook.seconds()),
                            counted(outlook.options.threads, "thread", "threads"));
}

std::string outlook_json(const Outlook& outlook) {
  const Count size = outlook.size();
  return json_text({{"rules", describe(outlook.options.rules)},
                    {"database", outlook.options.folder.string()},
                    {"positions", size.positions},
                    {"classes", size.classes},
                    {"tables", outlook.plan.tables_wanted},
                    {"tables_missing", outlook.needs.tables},
                    {"memory_needed", outlook.least_memory()},
                    {"memory_limit", outlook.memory_limit()},
                    {"disk", outlook.needs.disk},
                    {"threads", outlook.options.threads},
                    {"seconds", std::round(100 * outlook.seconds()) / 100}});
}

// By default a job has work for some 20 seconds, which is well above what Slurm takes to start it.
void print_slurm_script(const Outlook& outlook, std::optional<int> shares) {
  const double work = outlook.needs.work;
  const double each =
      shares ? work / *shares : std::max(20.0 * outlook.options.threads, work / 200);
  const std::vector<Job> parts = cut_into_jobs(outlook.plan.steps, outlook.costs, each * 1.000001);
  print(slurm_script(outlook.options, parts));
  tell(fmt::format(
      "{} of {} each, and one to finish; about {} of disk. Run the script to submit.\n",
      counted(parts.size(), "job", "jobs"), counted(outlook.options.threads, "core", "cores"),
      readable_size(outlook.needs.jobs_disk)));
}

int run_plan(const Arguments& arguments) {
  arguments.exclude("--slurm", {"--json"});
  const std::optional<int> shares = arguments.number("--split", 1, 10'000);
  if (shares && !arguments.has("--slurm")) refuse("--split needs --slurm");
  const Outlook outlook = look_ahead(read_solve_options(arguments));
  if (arguments.has("--slurm")) {
    print_slurm_script(outlook, shares);
  } else {
    print(arguments.has("--json") ? outlook_json(outlook) : outlook_text(outlook));
  }
  return 0;
}

}  // namespace

Command plan_subcommand() {
  return {"plan",
          "Say what a solve would need, or write its jobs for a cluster",
          solve_options({{"--json", "", "Print one JSON object"},
                         {"--slurm", "", "Print a script that submits the solve as Slurm jobs"},
                         {"--split", "N", "Give each job at most about 1/N of the work"}}),
          {"merels plan --rules lasker --distance none",
           "merels plan --slurm --rules lasker --threads 8 --db /shared/lasker > submit.sh"},
          run_plan};
}

}  // namespace merels
