// Runs a plan's jobs as OpenMP tasks, several at once as far as memory allows.
#pragma once

#include <functional>

#include "solver/moves/context.hpp"
#include "solver/schedule/costs.hpp"
#include "solver/tables/folder_writer.hpp"

namespace merels {

struct Allowance {
  int threads = 1;
  std::uint64_t memory = 0;  // for planes; at least Costs::largest_job()
};

// Calls `on_done` after each job, one call at a time. Returns only if every job has run.
Effort run_jobs(const std::vector<Job>& jobs, const Costs& costs, Allowance allowance,
                Workshop& workshop, Archive& archive,
                const std::function<void(const Job&)>& on_done);

}  // namespace merels
