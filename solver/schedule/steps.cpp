#include "solver/schedule/steps.hpp"

#include <algorithm>
#include <map>
#include <utility>

namespace merels {
namespace {

// The table that a move which neither places nor takes leads into.
TableId partner(const TableId& id) {
  return {id.subspace.after(0, 0), opponent(id.mover), id.measure};
}

Job job_for(const Rules& rules, const std::vector<TableId>& planes) {
  Job job = {planes};
  for (const TableId& id : planes) {
    for (const Subspace& next : successors(rules, id.subspace)) {
      if (next != id.subspace.after(0, 0)) {
        job.inputs.push_back({next, opponent(id.mover), id.measure});
      }
    }
  }
  return job;
}

std::vector<Job> all_jobs(const Rules& rules, const std::set<TableId>& tables) {
  std::vector<Job> jobs;
  for (const TableId& id : tables) {
    if (id.measure == Measure::dtc) continue;  // comes with the outcomes
    const bool paired = tables.contains(partner(id)) && (rules.may_slide(id.subspace.mover_hand) ||
                                                         rules.may_slide(id.subspace.other_hand));
    if (!paired) {
      jobs.push_back(job_for(rules, {id}));
    } else if (id.mover == attacker) {
      jobs.push_back(job_for(rules, {id, partner(id)}));
    }
  }
  std::sort(jobs.begin(), jobs.end(), [](const Job& a, const Job& b) {
    return std::pair(solving_order(a), a.planes.front()) <
           std::pair(solving_order(b), b.planes.front());
  });
  for (int number = 0; Job & job : jobs) job.number = ++number;
  return jobs;
}

std::set<TableId> wanted_tables(const Rules& rules, Measure detail, std::optional<int> max_total) {
  std::set<TableId> tables;
  for (const TableId& id : all_tables(rules, detail)) {
    if (!max_total || within_total(id.subspace, *max_total)) tables.insert(id);
  }
  return tables;
}

void list_missing(Job& job, const std::set<TableId>& wanted, const std::set<TableId>& read_later,
                  const Inventory& inventory) {
  for (const TableId& plane : job.planes) {
    if (!inventory.has_table(plane)) job.to_write.insert(plane);
    const TableId dtc = {plane.subspace, plane.mover, Measure::dtc};
    if (plane.measure == Measure::outcome && wanted.contains(dtc) && !inventory.has_table(dtc)) {
      job.to_write.insert(dtc);
    }
    if (!plane.has_blocks() && read_later.contains(plane) && !inventory.has_draft(plane)) {
      job.to_draft.insert(plane);
    }
  }
}

bool must_measure_dtc(const Rules& rules, const Job& job) {
  const auto is_dtc = [](const TableId& id) { return id.measure == Measure::dtc; };
  return (rules.draw_after > 0 && job.has_cycles()) || std::ranges::any_of(job.to_write, is_dtc);
}

bool is_done(const Job& job) { return job.to_write.empty() && job.to_draft.empty(); }

}  // namespace

std::set<TableId> Job::reads() const {
  std::set<TableId> tables(inputs.begin(), inputs.end());
  for (const TableId& input : inputs) tables.insert({input.subspace, input.mover});
  return tables;
}

// Captures lower one side's stones by one or two, and the game goes on with the same stones until
// then. So solving whole games of (a, d) stones in turn frees each plane soon after it is made.
SolvingOrder solving_order(const Job& job) {
  const TableId& id = job.planes.front();
  const Subspace seen = id.mover == attacker ? id.subspace : id.subspace.after(0, 0);
  return {static_cast<int>(id.measure), seen.mover_board + seen.mover_hand,
          seen.other_board + seen.other_hand, seen.mover_hand + seen.other_hand};
}

std::vector<std::set<int>> prerequisites(const std::vector<Job>& jobs) {
  std::vector<std::set<int>> needed(jobs.size());
  std::map<TableId, int> makers;
  for (int job = 0; job < static_cast<int>(jobs.size()); ++job) {
    for (const TableId& id : jobs[job].reads()) {
      if (makers.contains(id)) needed[job].insert(makers.at(id));
    }
    for (const TableId& id : jobs[job].planes) makers[id] = job;
  }
  return needed;
}

Plan make_plan(const Rules& rules, Measure detail, std::optional<int> max_total,
               const Inventory& inventory) {
  const std::set<TableId> wanted = wanted_tables(rules, detail, max_total);
  std::vector<Job> jobs = all_jobs(rules, wanted);

  // Last job first, since a job that has to run can call for a draft that is gone.
  std::set<TableId> read_later;
  for (std::size_t left = jobs.size(); left > 0; --left) {
    Job& job = jobs[left - 1];
    list_missing(job, wanted, read_later, inventory);
    job.measures_dtc = must_measure_dtc(rules, job);
    if (!is_done(job)) read_later.insert(job.inputs.begin(), job.inputs.end());
  }
  const int jobs_in_all = static_cast<int>(jobs.size());
  std::erase_if(jobs, is_done);
  return {std::move(jobs), wanted.size(), jobs_in_all};
}

}  // namespace merels
