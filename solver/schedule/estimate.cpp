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
    for (const TableId& draft : step.to_draft) {
      used += costs.draft_disk(draft);
      freed_by[last_reader[draft]] += costs.draft_disk(draft);
    }
    most = std::max(most, used);
    used -= freed_by[&step];
  }
  return most;
}

}  // namespace

std::uint64_t Needs::ample_memory() const {
  return least_memory + std::max<std::uint64_t>(1'800'000'000, least_memory / 10 * 6);
}

Needs needs_of(const std::vector<Step>& steps, const Costs& costs, int threads) {
  Needs needs = {.disk = fullest_disk(steps, costs),
                 .least_memory = costs.fixed_memory(threads) + costs.largest_step()};
  for (const Step& step : steps) {
    needs.tables += step.to_write.size();
    needs.jobs_disk += costs.disk(step);
    for (const TableId& draft : step.to_draft) needs.jobs_disk += costs.draft_disk(draft);
    needs.work += costs.time(step);
  }
  return needs;
}

}  // namespace merels
