// Runs a plan's steps as OpenMP tasks, several at once as far as memory allows.
#pragma once

#include <functional>

#include "solver/moves/context.hpp"
#include "solver/schedule/memory.hpp"
#include "solver/tables/folder_writer.hpp"

namespace merels {

// Calls `on_done` after each step, one call at a time. Returns only if every step has run.
Timings run_steps(const std::vector<Step>& steps, int threads, MemoryShares memory,
                  SolverContext& context, FolderWriter& writer,
                  const std::function<void(const Step&)>& on_done, StopFlag stop = nullptr);

}  // namespace merels
