// Turns table files back into planes.
#pragma once

#include "db/table/table.hpp"
#include "solver/moves/context.hpp"
#include "solver/tasks/task_loop.hpp"

namespace merels {

// The plane of bits or, with `dtw`, of bytes.
Plane decode_plane(SolverContext& context, TaskLoop& tasks, const Table& outcomes,
                   const Table* dtw);

}  // namespace merels
