// Runs a plan's steps as OpenMP tasks, several at once as far as memory allows.
#pragma once

#include <functional>

#include "solver/moves/context.hpp"
#include "solver/schedule/memory.hpp"
#include "solver/tables/folder_writer.hpp"

namespace merels {

struct Limits {
  int threads = 1;
  std::uint64_t memory = 0;  // for planes; at least Costs::largest_step()
  // The part of `memory` that stays unused unless a step cannot run without it. The page pool does
  // not keep this part, so each use would have to fault its pages in again.
  std::uint64_t headroom = 0;
};

// Calls `on_done` after each step, one call at a time. Returns only if every step has run.
Timings run_steps(const std::vector<Step>& steps, const Costs& costs, Limits limits,
                  SolverContext& context, FolderWriter& writer,
                  const std::function<void(const Step&)>& on_done);

}  // namespace merels
