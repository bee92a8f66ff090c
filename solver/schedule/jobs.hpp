// Cuts a solve into parts, which separate processes can make in one shared folder.
#pragma once

#include <set>
#include <vector>

#include "solver/schedule/costs.hpp"

namespace merels {

// Jobs by their numbers, both ends included.
struct JobRange {
  int first = 0;
  int last = 0;
};

struct Part {
  std::vector<Job> jobs = {};
  std::set<int> after = {};  // the earlier parts whose tables it reads

  [[nodiscard]] JobRange range() const { return {jobs.front().number, jobs.back().number}; }
};

// Into parts of at most `seconds` of work, where the jobs allow that, in an order that can be run.
std::vector<Part> cut_into_parts(const std::vector<Job>& jobs, const Costs& costs, double seconds);

// Drops the other jobs. Throws Error if there are no such numbers, or if an input is still missing.
void keep_only(Plan& plan, JobRange range, const Inventory& inventory);

}  // namespace merels
