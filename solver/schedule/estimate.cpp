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

// The minimum plus 1.8 GB, or plus 60% if that is more. Spare memory saves decoding planes again,
// and more than this is estimated to gain little. A solve that fits in 4 GB keeps to that, so that
// it leaves a laptop half of its memory.
std::uint64_t ample_memory(std::uint64_t needed) {
  constexpr std::uint64_t modest = 4'000'000'000;
  const std::uint64_t ample = needed + std::max<std::uint64_t>(1'800'000'000, needed / 10 * 6);
  return needed <= modest ? std::min(ample, modest) : ample;
}

}  // namespace

Estimate estimate_steps(const std::vector<Step>& steps, const Costs& costs, int threads) {
  const std::uint64_t memory = costs.fixed_memory(threads) + costs.largest_step();
  Estimate estimate = {.disk_needed = fullest_disk(steps, costs),
                       .memory_needed = memory,
                       .memory_limit = ample_memory(memory),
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
