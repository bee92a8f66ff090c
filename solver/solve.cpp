#include "solver/solve.hpp"

#include <set>

#include "solver/schedule/estimate.hpp"
#include "solver/schedule/scheduler.hpp"
#include "system/environment.hpp"
#include "system/error.hpp"
#include "system/machine/limits.hpp"
#include "system/machine/threads.hpp"
#include "system/text.hpp"

namespace merels {
namespace {

// A work file that this solve could make again counts as present only if all its blocks are sound.
// The work files of a cluster's other jobs may fill many gigabytes, so only their headers and
// indexes are checked.
FolderContents contents_for(const SolveOptions& options, const FolderWriter& writer) {
  std::set<TableId> of_other_jobs;
  if (options.step_range) {
    const Plan whole = make_plan(options.rules, options.detail, options.max_total, Access::shared);
    for (const Step& step : whole.steps) {
      if (options.step_range->contains(step)) continue;
      of_other_jobs.insert(step.planes.begin(), step.planes.end());
    }
  }
  return {[&writer](const TableId& id) { return writer.had_table(id); },
          [&writer, of_other_jobs, stop = options.stop](const TableId& id) {
            stop_if_asked(stop);
            return writer.has_work_file(id, !of_other_jobs.contains(id));
          }};
}

}  // namespace

std::string simd_from_environment() { return lower_case(environment("MERELS_SIMD").value_or("")); }

void check_options(const SolveOptions& options) {
  check_rules(options.rules);
  if (options.rules.has_limit() && options.detail != Metric::dtc) {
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
  const Access access = options.step_range ? Access::shared : Access::sole;
  FolderWriter writer(options.folder, options.rules, access);
  const FolderContents contents = contents_for(options, writer);
  Plan plan = make_plan(options.rules, options.detail, options.max_total, access, contents);
  if (options.step_range) keep_only(plan, *options.step_range, contents);

  // Disk space is not checked. A game with few decided positions can take as little as a thirtieth
  // of its estimate, so only a failed write shows that a solve does not fit.
  const int threads = team_size(options.threads);
  const SolveMemory memory(options.rules, plan.steps, threads);
  const std::uint64_t limit = plan.steps.empty() ? 0 : memory_limit_here(memory, options.memory);
  if (listener.on_start) {
    listener.on_start({.tables_missing = plan.tables_missing(),
                       .tables_wanted = plan.tables_wanted,
                       .disk_needed = disk_for(plan.steps, access),
                       .disk_free = free_disk(options.folder),
                       .memory_needed = memory.needed(),
                       .memory_limit = limit,
                       .threads = threads,
                       .simd = kernels.name});
  }
  if (plan.steps.empty()) {
    writer.finish();
    return {};
  }

  const double work = seconds_for(plan.steps);
  double done = 0;
  const auto on_done = [&](const Step& step) {
    done += seconds_for(step);
    if (listener.on_progress) listener.on_progress(done / work, step.planes.front().subspace);
  };
  const MemoryShares shares = memory.shares_of(limit);
  writer.set_backlog_limit(shares.backlog);
  SolverContext context(options.rules, kernels, threads, shares.planes - shares.headroom);
  const Timings timings =
      run_steps(plan.steps, threads, shares, context, writer, on_done, options.stop);
  writer.finish();
  return timings;
}

}  // namespace merels
