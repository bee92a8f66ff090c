// Cuts a solve into jobs, which separate processes can run in one shared folder.
#pragma once

#include <set>
#include <vector>

#include "solver/schedule/steps.hpp"

namespace merels {

// Steps by their numbers, both ends included.
struct StepRange {
  int first = 0;
  int last = 0;

  [[nodiscard]] bool contains(const Step& step) const {
    return first <= step.number && step.number <= last;
  }
};

// Consecutive steps that one process runs, as one job on a cluster.
struct Job {
  std::vector<Step> steps = {};
  std::set<int> after = {};  // the earlier jobs whose tables it reads

  [[nodiscard]] StepRange range() const { return {steps.front().number, steps.back().number}; }
};

// Cuts the steps into jobs of at most `seconds` of work, unless a single step is longer. Each job
// comes after those that it depends on.
std::vector<Job> cut_into_jobs(const std::vector<Step>& steps, double seconds);

// Removes the steps outside `range` from the plan. Throws Error if the range starts outside the
// solve, or if a remaining step needs a table that only an earlier step makes.
void keep_only(Plan& plan, StepRange range, const FolderContents& contents);

}  // namespace merels
