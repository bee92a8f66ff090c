#include "solver/solve.hpp"

#include <algorithm>

#include "db/system/limits.hpp"
#include "db/system/threads.hpp"
#include "game/error.hpp"
#include "solver/schedule/scheduler.hpp"

namespace merels {
namespace {

// The threads are started here, so that what is free afterwards has their stacks taken off.
int start_solver_threads(const SolveOptions& options, const Plan& plan, const Costs& costs) {
  const int wanted = options.threads > 0 ? options.threads : default_threads();
  if (plan.steps.empty()) return wanted;
  return start_threads(wanted, {.shared = needs_of(plan.steps, costs, 1).least_memory,
                                .per_thread = costs.fixed_memory(1) - costs.fixed_memory(0)});
}

// Address space is also taken by malloc's arenas and by gaps in the heap, which use no memory.
// A third of what is to spare is left for them.
std::uint64_t memory_within_address_space(std::uint64_t needed) {
  const std::uint64_t free = free_address_space();
  return free <= needed ? free : free - (free - needed) / 3;
}

Forecast make_forecast(const SolveOptions& options, const Plan& plan, const Costs& costs,
                       const Kernels& kernels) {
  const int threads = start_solver_threads(options, plan, costs);
  const Needs needs = needs_of(plan.steps, costs, threads);
  return {.tables_wanted = plan.tables_wanted,
          .tables_missing = needs.tables,
          .disk_needed = options.step_range ? needs.jobs_disk : needs.disk,
          .disk_free = free_disk(options.folder),
          .memory_needed = needs.least_memory,
          .memory_limit = std::min({free_memory(), memory_within_address_space(needs.least_memory),
                                    options.memory.value_or(needs.ample_memory())}),
          .threads = threads,
          .simd = kernels.name};
}

void check_room(const SolveOptions& options, const Forecast& forecast) {
  require_address_space(forecast.memory_needed, "this solve");
  if (forecast.memory_limit < forecast.memory_needed) {
    const bool by_choice = options.memory == forecast.memory_limit;
    throw Error(Fault::system, "this solve needs " + readable_size(forecast.memory_needed) +
                                   " of memory, but " + (by_choice ? "--memory allows " : "only ") +
                                   readable_size(forecast.memory_limit) +
                                   (by_choice ? "" : " is free"));
  }
  if (forecast.disk_free < forecast.disk_needed) {
    throw Error(Fault::system, "this solve needs about " + readable_size(forecast.disk_needed) +
                                   " of disk space, but only " + readable_size(forecast.disk_free) +
                                   " is free for " + options.folder.string());
  }
}

}  // namespace

void check_options(const SolveOptions& options) {
  check_rules(options.rules);
  if (options.rules.draw_after > 0 && options.detail != Metric::dtc) {
    throw Error(Fault::bad_input,
                "--draw-after needs --distance capture: a value depends on the distance to the "
                "next capture, and the distance to the end on more than the position");
  }
  if (options.max_total && *options.max_total < 2 * fewest_stones) {
    throw Error(Fault::bad_input, "--max-total must be at least 6, for three stones a side");
  }
  if (options.threads < 0 || options.threads > most_threads) {
    throw Error(Fault::bad_input, "--threads must be 1 to " + std::to_string(most_threads));
  }
}

Timings solve(const SolveOptions& options, const SolveListener& listener) {
  check_options(options);
  const Kernels& kernels = choose_kernels(options.simd);
  require_spare_thread("to write the tables");
  FolderWriter writer(options.folder, options.rules,
                      options.step_range ? Access::shared : Access::sole);
  const Inventory inventory = {[&](const TableId& id) { return writer.had(id); },
                               [&](const TableId& id) { return writer.had_draft(id); }};
  Plan plan = make_plan(options.rules, options.detail, options.max_total, inventory);
  if (options.step_range) keep_only(plan, *options.step_range, inventory);
  const Costs costs(options.rules, plan.steps);
  const Forecast forecast = make_forecast(options, plan, costs, kernels);
  if (!plan.steps.empty()) check_room(options, forecast);
  if (listener.on_start) listener.on_start(forecast);
  if (plan.steps.empty()) {
    writer.finish();
    return {};
  }

  double total = 0;
  double done = 0;
  for (const Step& step : plan.steps) total += costs.time(step);
  const auto on_done = [&](const Step& step) {
    done += costs.time(step);
    if (listener.on_progress) listener.on_progress(done / total, step.planes.front().subspace);
  };
  // Memory to spare goes mostly to finished planes, and partly to riding out a slow disk.
  const std::uint64_t backlog = (forecast.memory_limit - forecast.memory_needed) / 8;
  writer.set_backlog_limit(costs.largest_table() + backlog);
  const Limits limits = {forecast.threads,
                         forecast.memory_limit - costs.fixed_memory(forecast.threads) - backlog};
  // Packed blocks are not made of the pool's pages, so it must not hoard the whole limits.
  // It maps a plane before it moves spare pages there, so those take address space twice.
  const std::uint64_t address_space = std::max(free_address_space(), forecast.memory_limit);
  const std::uint64_t pool_limit =
      std::min(limits.memory - costs.largest_table(), (address_space - forecast.memory_limit) / 2);
  SolverContext context(options.rules, kernels, forecast.threads, pool_limit);
  const Timings timings = run_steps(plan.steps, costs, limits, context, writer, on_done);
  writer.finish();
  return timings;
}

}  // namespace merels
