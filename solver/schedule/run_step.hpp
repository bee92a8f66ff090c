// Runs one step of a solve, from its input planes to its tables.
#pragma once

#include <functional>
#include <map>

#include "solver/moves/context.hpp"
#include "solver/schedule/steps.hpp"
#include "solver/tables/folder_writer.hpp"

namespace merels {

using Planes = std::map<TableId, SharedPlane>;

// Gives one of a step's inputs. The step lets go of each as soon as it can.
using Inputs = std::function<SharedPlane(const TableId&)>;

// Makes a step's planes from its inputs, and hands its tables to the writer.
Planes run_step(const Step& step, const Inputs& inputs, SolverContext& context, TaskLoop& tasks,
                FolderWriter& writer);

// Queues the work file for a plane of win distances.
void save_work_file(const TableId& id, const Plane& plane, const SolverContext& context,
                    TaskLoop& tasks, FolderWriter& writer);

}  // namespace merels
