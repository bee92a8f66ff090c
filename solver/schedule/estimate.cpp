#include "solver/schedule/estimate.hpp"

#include <algorithm>
#include <map>

namespace merels {
namespace {

std::uint64_t fullest_disk(const std::vector<Job>& jobs, const Costs& costs) {
  std::map<TableId, const Job*> last_reader;
  for (const Job& job : jobs) {
    for (const TableId& input : job.inputs) last_reader[input] = &job;
  }
  std::map<const Job*, std::uint64_t> freed_by;
  std::uint64_t used = 0;
  std::uint64_t most = 0;
  for (const Job& job : jobs) {
    used += costs.disk(job);
    for (const TableId& draft : job.to_draft) {
      used += costs.draft_disk(draft);
      freed_by[last_reader[draft]] += costs.draft_disk(draft);
    }
    most = std::max(most, used);
    used -= freed_by[&job];
  }
  return most;
}

}  // namespace

std::uint64_t Needs::ample_memory() const {
  return least_memory + std::max<std::uint64_t>(1'800'000'000, least_memory / 10 * 6);
}

Needs needs_of(const std::vector<Job>& jobs, const Costs& costs, int threads) {
  Needs needs = {.disk = fullest_disk(jobs, costs),
                 .least_memory = costs.fixed_memory(threads) + costs.largest_job()};
  for (const Job& job : jobs) {
    needs.tables += job.to_write.size();
    needs.parts_disk += costs.disk(job);
    for (const TableId& draft : job.to_draft) needs.parts_disk += costs.draft_disk(draft);
    needs.work += costs.time(job);
  }
  return needs;
}

}  // namespace merels
