// Runs one step of a solve, from its input planes to its tables.
#pragma once

#include <map>

#include "solver/moves/context.hpp"
#include "solver/schedule/steps.hpp"
#include "solver/tables/folder_writer.hpp"

namespace merels {

using Planes = std::map<TableId, SharedPlane>;

// Makes a step's planes from its inputs, and hands its tables to the writer.
Planes run_step(const Step& step, const Planes& inputs, SolverContext& context, TaskLoop& tasks,
                FolderWriter& writer);

}  // namespace merels
