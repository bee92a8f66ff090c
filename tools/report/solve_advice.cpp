#include "tools/report/solve_advice.hpp"

#include <fmt/core.h>

#include <cmath>

#include "solver/schedule/estimate.hpp"
#include "system/machine/limits.hpp"
#include "system/machine/threads.hpp"
#include "system/text.hpp"
#include "tools/report/advice.hpp"

namespace merels {
namespace {

// The estimate is rough, and should look so.
std::string rough_time(double seconds) {
  if (seconds < 1) return "under a second";
  if (seconds < 8) return "a few seconds";
  if (seconds < 45) return fmt::format("about {} seconds", 10 * std::lround(seconds / 10));
  if (seconds < 90) return "about a minute";
  if (seconds < 5400) return fmt::format("about {} minutes", std::lround(seconds / 60));
  return fmt::format("about {} hours", std::lround(seconds / 3600));
}

}  // namespace

std::optional<SolveOptions> solve_for(const MissingTable& table) {
  if (!can_be_solved(table)) return std::nullopt;
  return SolveOptions{.folder = table.path,
                      .rules = table.rules,
                      .detail = std::max(Metric::dtc, table.id.metric),
                      .max_total = max_total_for(table.id),
                      .threads = default_threads(),
                      .simd = simd_from_environment(),
                      .reachable = table.id.kind != TableKind::values};
}

std::string cost_text(const SolveOptions& options) {
  const Plan plan = plan_solve(options, Access::sole);
  const std::string part = options.max_total
                               ? fmt::format("the endgames of up to {} stones", *options.max_total)
                               : "the whole game";
  return fmt::format("solving {} takes {} and up to {} of disk", part,
                     rough_time(seconds_for(plan) / options.threads),
                     readable_size(disk_for(plan, Access::sole)));
}

}  // namespace merels
