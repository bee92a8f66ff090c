// Estimates the memory, disk space and time of a whole solve from the costs of its steps.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "solver/schedule/memory.hpp"

namespace merels {

// Sizes are in bytes. `memory_needed` is estimated generously, because a solve must keep to it,
// which tests/solver/peak_memory.py checks. Disk and time are rough.
struct Estimate {
  std::size_t tables_missing = 0;
  std::uint64_t disk_needed = 0;    // at the peak, if each work file goes after its last reader
  std::uint64_t disk_for_jobs = 0;  // if all work files stay, as they do in a shared folder
  std::uint64_t memory_needed = 0;  // the least that works
  std::uint64_t memory_limit = 0;   // the most to use; by default, as much as helps
  double work = 0;                  // in seconds, for all threads together
  int threads = 0;

  // These do not follow from the steps, so the caller of estimate_steps() fills them in.
  std::size_t tables_wanted = 0;  // missing or not
  std::uint64_t disk_free = 0;
  std::string simd = {};
};

// The most memory that a solve uses by default, if it needs at least `needed`.
std::uint64_t default_memory(std::uint64_t needed);

// `costs` must have been made for these steps.
Estimate estimate_steps(const std::vector<Step>& steps, const Costs& costs, int threads);

}  // namespace merels
