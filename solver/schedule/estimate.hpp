// What some steps need of a machine, all told.
#pragma once

#include "solver/schedule/costs.hpp"

namespace merels {

// Sizes are in bytes. Only the least memory is more than an estimate.
struct Needs {
  std::size_t tables = 0;
  std::uint64_t disk = 0;       // at its fullest, if a draft goes when its last reader is done
  std::uint64_t jobs_disk = 0;  // for a solve in parts, which removes no draft before the end
  std::uint64_t least_memory = 0;
  double work = 0;  // in seconds, for all threads together

  // Unless told otherwise, the solver takes no more than this: more would hardly make it faster.
  [[nodiscard]] std::uint64_t ample_memory() const;
};

// `costs` must have been made for these steps.
Needs needs_of(const std::vector<Step>& steps, const Costs& costs, int threads);

}  // namespace merels
