// Cuts a solve into jobs, which separate processes can make in one shared folder.
#pragma once

#include <set>
#include <vector>

#include "solver/schedule/costs.hpp"

namespace merels {

// Steps by their numbers, both ends included.
struct StepRange {
  int first = 0;
  int last = 0;
};

struct Job {
  std::vector<Step> steps = {};
  std::set<int> after = {};  // the earlier jobs whose tables it reads

  [[nodiscard]] StepRange range() const { return {steps.front().number, steps.back().number}; }
};

// Into jobs of at most `seconds` of work, where the steps allow that, in an order that can be run.
std::vector<Job> cut_into_jobs(const std::vector<Step>& steps, const Costs& costs, double seconds);

// Drops the other steps. Throws Error if there are no such numbers, or if an input is still
// missing.
void keep_only(Plan& plan, StepRange range, const Inventory& inventory);

}  // namespace merels
