// Turns table files back into planes.
#pragma once

#include "db/table/table.hpp"
#include "solver/moves/context.hpp"
#include "solver/tasks/task_loop.hpp"

namespace merels {

// Reads a plane of bits from `outcomes` or, if `dtw` is not null, a plane of bytes from both.
Plane decode_plane(SolverContext& context, TaskLoop& tasks, const Table& outcomes,
                   const Table* dtw);

}  // namespace merels
