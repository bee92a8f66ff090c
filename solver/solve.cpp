#include "solver/solve.hpp"

#include <algorithm>
#include <set>

#include "solver/schedule/scheduler.hpp"
#include "solver/schedule/shortcuts.hpp"
#include "system/error.hpp"
#include "system/machine/limits.hpp"
#include "system/machine/threads.hpp"

namespace merels {
namespace {

Estimate estimate_on_this_machine(const SolveOptions& options, const Plan& plan, const Costs& costs,
                                  const Kernels& kernels) {
  Estimate estimate = estimate_steps(plan.steps, costs, team_size(options.threads));
  if (options.step_range) estimate.disk_needed = estimate.disk_for_jobs;
  // Other programs may have to make way for what the solve needs, but not for its margin.
  const std::uint64_t on_offer =
      std::max(free_memory(), std::min(estimate.memory_needed, obtainable_memory()));
  estimate.memory_limit = std::min(on_offer, options.memory.value_or(estimate.memory_limit));
  estimate.tables_wanted = plan.tables_wanted;
  estimate.disk_free = free_disk(options.folder);
  estimate.simd = kernels.name;
  return estimate;
}

// Disk space is not checked. A game with few decided positions can take as little as a thirtieth of
// its estimate, so only a failed write shows that a solve does not fit.
void check_memory(const SolveOptions& options, const Estimate& estimate) {
  if (estimate.memory_limit < estimate.memory_needed) {
    const bool by_choice = options.memory == estimate.memory_limit;
    throw Error(Fault::system,
                "this solve needs " + readable_size(estimate.memory_needed) + " of memory, but " +
                    (by_choice ? "the limit is " : "the system can provide only ") +
                    readable_size(estimate.memory_limit),
                by_choice ? Remedy::raise_memory_limit : Remedy::none);
  }
}

// A work file that this solve could make again counts as present only if all its blocks are sound.
// The work files of a cluster's other jobs may fill many gigabytes, so only their headers and
// indexes are checked.
FolderContents contents_for(const SolveOptions& options, const FolderWriter& writer) {
  std::set<TableId> of_other_jobs;
  if (options.step_range) {
    const auto none = [](const TableId& /*id*/) { return false; };
    const Plan whole = make_plan(options.rules, options.detail, options.max_total, {none, none});
    for (const Step& step : whole.steps) {
      if (options.step_range->contains(step)) continue;
      of_other_jobs.insert(step.planes.begin(), step.planes.end());
    }
  }
  return {[&writer](const TableId& id) { return writer.had(id); },
          [&writer, of_other_jobs](const TableId& id) {
            return of_other_jobs.contains(id) ? writer.had_work_file(id)
                                              : writer.had_sound_work_file(id);
          }};
}

}  // namespace

void check_options(const SolveOptions& options) {
  check_rules(options.rules);
  if (options.rules.draw_after > 0 && options.detail != Metric::dtc) {
    refuse(
        "a no-progress limit needs distances to the next capture: a value depends on that "
        "distance, and the distance to the end on more than the position",
        Remedy::use_dtc);
  }
  if (options.max_total && *options.max_total < 2 * fewest_stones) {
    refuse("the total of stones must be at least 6, for three stones a side");
  }
  if (options.threads < 0 || options.threads > most_threads) {
    refuse("the number of threads must be 1 to " + std::to_string(most_threads));
  }
}

Timings solve(const SolveOptions& options, const SolveListener& listener) {
  check_options(options);
  const Kernels& kernels = choose_kernels(options.simd);
  FolderWriter writer(options.folder, options.rules,
                      options.step_range ? Access::shared : Access::sole);
  const FolderContents contents = contents_for(options, writer);
  Plan plan = make_plan(options.rules, options.detail, options.max_total, contents);
  if (options.step_range) keep_only(plan, *options.step_range, contents);
  const Costs costs(options.rules, plan.steps);
  const Estimate estimate = estimate_on_this_machine(options, plan, costs, kernels);
  if (!plan.steps.empty()) check_memory(options, estimate);
  if (listener.on_start) listener.on_start(estimate);
  if (plan.steps.empty()) {
    writer.finish();
    return {};
  }
  if (!options.step_range) take_shortcuts(options.rules, plan.steps);

  // The shortcuts may have dropped steps since the estimate was made.
  const double work = estimate_steps(plan.steps, costs, estimate.threads).work;
  double done = 0;
  const auto on_done = [&](const Step& step) {
    done += costs.time(step);
    if (listener.on_progress) listener.on_progress(done / work, step.planes.front().subspace);
  };
  // An eighth of the spare memory holds tables that wait for a slow disk, and the rest caches
  // finished planes. The split is an estimate.
  const std::uint64_t backlog = (estimate.memory_limit - estimate.memory_needed) / 8;
  writer.set_backlog_limit(costs.largest_table() + backlog);
  const Limits limits = {estimate.threads,
                         estimate.memory_limit - costs.fixed_memory(estimate.threads) - backlog,
                         costs.largest_table()};
  // The page pool keeps freed pages for reuse. Encoded blocks do not come from it, so it must leave
  // room for one table.
  SolverContext context(options.rules, kernels, estimate.threads, limits.memory - limits.headroom);
  const Timings timings = run_steps(plan.steps, costs, limits, context, writer, on_done);
  writer.finish();
  return timings;
}

}  // namespace merels
