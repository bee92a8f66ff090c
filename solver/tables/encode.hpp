// Turns planes into the contents of table files.
#pragma once

#include <vector>

#include "db/table/table_writer.hpp"
#include "solver/planes/plane.hpp"
#include "solver/simd/kernels.hpp"
#include "solver/tasks/task_loop.hpp"

namespace merels {

using Blocks = std::vector<BlockRun>;

Blocks encode_outcomes(const Kernels& kernels, TaskLoop& tasks, const Plane& plane, Role mover);

// With `laps`, each distance is that many times 255 more.
Blocks encode_distances(const Kernels& kernels, TaskLoop& tasks, const Plane& plane, Role mover,
                        const Plane* laps = nullptr);

}  // namespace merels
