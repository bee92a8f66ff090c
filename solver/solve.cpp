#include "solver/solve.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "db/table/folder.hpp"
#include "solver/reachable/forward_search.hpp"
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

// The distances that a folder has in full are counted among the reachable positions too.
Metric detail_for(const SolveOptions& options, const FolderContents& contents) {
  for (const Metric metric : {Metric::dtw, Metric::dtc}) {
    if (options.reachable && metric > options.detail &&
        std::ranges::all_of(all_tables(options.rules, metric), contents.has_table)) {
      return metric;
    }
  }
  return options.detail;
}

}  // namespace

Plan plan_solve(const SolveOptions& options, Access access, FolderContents contents) {
  std::set<TableId> reachable = reachable_tables(options.rules);
  const std::size_t reachable_wanted = reachable.size();
  std::erase_if(reachable, contents.has_table);
  contents.has_reachable = options.reachable || reachable.empty();
  Plan plan =
      make_plan(options.rules, detail_for(options, contents), options.max_total, access, contents);
  if (options.step_range) keep_only(plan, *options.step_range, contents);
  if (contents.has_reachable) {
    plan.reachable = std::move(reachable);
    plan.tables_wanted += reachable_wanted;
  }
  return plan;
}

Plan plan_solve(const SolveOptions& options, Access access) {
  check_options(options);
  const Folder folder(options.folder);
  return plan_solve(options, access,
                    {.has_table = [&](const TableId& id) { return folder.has(id); }});
}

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
  if (options.reachable && (options.max_total || options.step_range)) {
    refuse(
        "reachable positions are found from the start, and so only in a solve of the whole game");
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
  const Plan plan = plan_solve(options, access, contents_for(options, writer));
  const std::size_t tables_missing = plan.tables_missing();

  // Disk space is not checked. A game with few decided positions can take as little as a thirtieth
  // of its estimate, so only a failed write shows that a solve does not fit.
  const int threads = team_size(options.threads);
  const SolveMemory memory(options.rules, plan.steps, threads, plan.reachable);
  const std::uint64_t limit = tables_missing == 0 ? 0 : memory_limit_here(memory, options.memory);
  if (listener.on_start) {
    listener.on_start({.tables_missing = tables_missing,
                       .tables_wanted = plan.tables_wanted,
                       .disk_needed = disk_for(plan, access),
                       .disk_free = free_disk(options.folder),
                       .memory_needed = memory.needed(),
                       .memory_limit = limit,
                       .threads = threads,
                       .simd = kernels.name});
  }
  if (tables_missing == 0) {
    writer.finish();
    return {};
  }

  const double seconds = seconds_for(plan);
  double done = 0;
  const auto report = [&](double step_seconds, const Subspace& finished) {
    done += step_seconds;
    if (listener.on_progress) listener.on_progress(std::min(done / seconds, 1.0), finished);
  };
  const auto on_found = [&](const TableId& id) {
    report(seconds_for(options.rules, id), id.subspace);
  };
  const auto on_done = [&](const Step& step) {
    report(seconds_for(step), step.planes.front().subspace);
  };
  const MemoryShares shares = memory.shares_of(limit);
  writer.set_backlog_limit(shares.backlog);
  SolverContext context(options.rules, kernels, threads, shares.planes - shares.headroom);
  if (!plan.reachable.empty())
    find_reachable(plan.reachable, threads, context, writer, on_found, options.stop);
  const Timings timings =
      run_steps(plan.steps, threads, shares, context, writer, on_done, options.stop);
  writer.finish();
  return timings;
}

}  // namespace merels
