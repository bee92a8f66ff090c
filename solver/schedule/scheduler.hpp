// Runs a plan's steps as OpenMP tasks, several at once as far as memory allows.
#pragma once

#include <functional>

#include "solver/moves/context.hpp"
#include "solver/schedule/costs.hpp"
#include "solver/tables/folder_writer.hpp"

namespace merels {

struct Limits {
  int threads = 1;
  std::uint64_t memory = 0;  // for planes; at least Costs::largest_step()
  // So much of that is left unused unless a step cannot run otherwise. The page pool gives this
  // part back to the system, so each use would have to fault its pages in again.
  std::uint64_t unpooled = 0;
};

// Calls `on_done` after each step, one call at a time. Returns only if every step has run.
Timings run_steps(const std::vector<Step>& steps, const Costs& costs, Limits limits,
                  SolverContext& context, FolderWriter& writer,
                  const std::function<void(const Step&)>& on_done);

}  // namespace merels
