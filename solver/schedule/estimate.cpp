#include "solver/schedule/estimate.hpp"

#include <algorithm>
#include <map>

namespace merels {
namespace {

std::uint64_t fullest_disk(const std::vector<Step>& steps, const Costs& costs) {
  std::map<TableId, const Step*> last_reader;
  for (const Step& step : steps) {
    for (const TableId& input : step.inputs) last_reader[input] = &step;
  }
  std::map<const Step*, std::uint64_t> freed_by;
  std::uint64_t used = 0;
  std::uint64_t most = 0;
  for (const Step& step : steps) {
    used += costs.disk(step);
    for (const TableId& id : step.work_files) {
      used += costs.work_file_disk(id);
      freed_by[last_reader[id]] += costs.work_file_disk(id);
    }
    most = std::max(most, used);
    used -= freed_by[&step];
  }
  return most;
}

}  // namespace

// Spare memory saves decoding planes again, and more than 1.8 GB or 60% is estimated to gain
// little. The margin narrows towards 4 GB from both sides, so that a solve which just fits a laptop
// of 8 GB leaves it about half of its memory, and so that the limit never jumps:
//
//     needed, in GB    1     2     3     4     5     6     10
//     limit            2.8   3.8   4     4.2   6     8     16
std::uint64_t default_memory(std::uint64_t needed) {
  constexpr std::uint64_t modest = 4'000'000'000;
  constexpr std::uint64_t least_margin = 200'000'000;
  const std::uint64_t ample_margin = std::max<std::uint64_t>(1'800'000'000, needed / 10 * 6);
  const std::uint64_t from_modest = std::max(needed, modest) - std::min(needed, modest);
  return needed + std::clamp(from_modest, least_margin, ample_margin);
}

Estimate estimate_steps(const std::vector<Step>& steps, const Costs& costs, int threads) {
  const std::uint64_t memory = costs.fixed_memory(threads) + costs.largest_step();
  Estimate estimate = {.disk_needed = fullest_disk(steps, costs),
                       .memory_needed = memory,
                       .memory_limit = default_memory(memory),
                       .threads = threads};
  for (const Step& step : steps) {
    estimate.tables_missing += step.to_write.size();
    estimate.disk_for_jobs += costs.disk(step);
    for (const TableId& id : step.work_files) estimate.disk_for_jobs += costs.work_file_disk(id);
    estimate.work += costs.time(step);
  }
  return estimate;
}

}  // namespace merels
