#include "solver/schedule/jobs.hpp"

#include <algorithm>
#include <span>

#include "solver/schedule/estimate.hpp"
#include "system/error.hpp"

namespace merels {
namespace {

// The leading steps that agree in one key of the solving order. Past its last key, that is one
// step.
std::span<const Step> first_group(std::span<const Step> steps, std::size_t key) {
  const SolvingOrder& first = steps.front().order;
  if (key == first.size()) return steps.first(1);
  return {steps.begin(), std::find_if(steps.begin(), steps.end(), [&](const Step& step) {
            return step.order[key] != first[key];
          })};
}

// Steps are sorted by metric, the attacker's stones, the defender's stones and the stones in hand.
// In this grid, the steps of each entry read the entries to its left and above it:
//
//                 defender  3   4   5   6
//      attacker 3         [ .   .   .   . ]       [ ] is one job
//               4         [ .   . ][.] [|||]      ||| is an entry split into several jobs
//               5         [ . ][.] [||][||||]
//
// Small neighbours in a row share a job, and large entries are split. No job joins the end of one
// row to part of the next, because the two rows could then not run at the same time.
//
// All of `steps` agree in the first `shared_keys` keys of the order.
void cut(std::span<const Step> steps, std::size_t shared_keys, double seconds,
         std::vector<Job>& jobs) {
  bool last_job_is_open = false;
  while (!steps.empty()) {
    const std::span<const Step> group = first_group(steps, shared_keys);
    steps = steps.subspan(group.size());
    const double work = seconds_for(group);
    if (work > seconds && group.size() > 1) {
      cut(group, shared_keys + 1, seconds, jobs);
    } else {
      if (!last_job_is_open || seconds_for(jobs.back().steps) + work > seconds) jobs.emplace_back();
      jobs.back().steps.insert(jobs.back().steps.end(), group.begin(), group.end());
    }
    last_job_is_open = work <= seconds;
  }
}

}  // namespace

std::vector<Job> cut_into_jobs(const std::vector<Step>& steps, double seconds) {
  std::vector<Job> jobs;
  cut(steps, 0, seconds, jobs);

  std::vector<int> job_of;  // by step
  for (int job = 0; job < static_cast<int>(jobs.size()); ++job) {
    job_of.insert(job_of.end(), jobs[job].steps.size(), job);
  }
  const std::vector<std::set<int>> needed = prerequisites(steps);
  for (std::size_t step = 0; step < steps.size(); ++step) {
    for (const int earlier : needed[step]) {
      if (job_of[earlier] != job_of[step]) jobs[job_of[step]].after.insert(job_of[earlier]);
    }
  }
  return jobs;
}

void keep_only(Plan& plan, StepRange range, const FolderContents& contents) {
  if (range.first < 1 || range.first > plan.steps_in_all) {
    refuse("the steps of this solve run from 1 to " + std::to_string(plan.steps_in_all));
  }
  std::erase_if(plan.steps, [&](const Step& step) { return !range.contains(step); });
  std::set<TableId> at_hand;
  for (const Step& step : plan.steps) {
    for (const TableId& id : step.reads()) {
      if (!at_hand.insert(id).second) continue;
      if (id.stores_values() ? contents.has_table(id) : contents.has_work_file(id)) continue;
      throw Error(Fault::missing_table, "step " + std::to_string(step.number) + " needs " +
                                            file_name(id) + ", which an earlier step must make");
    }
    at_hand.insert(step.planes.begin(), step.planes.end());
    at_hand.insert(step.to_write.begin(), step.to_write.end());
  }
}

}  // namespace merels
