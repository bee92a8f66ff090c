// Turns table files back into planes.
#pragma once

#include "db/table/table.hpp"
#include "solver/moves/context.hpp"
#include "solver/tasks/task_loop.hpp"

namespace merels {

// The plane of bits or, with `dtw`, of bytes.
Plane reload(Workshop& workshop, Crew& crew, const Table& outcomes, const Table* dtw);

}  // namespace merels
