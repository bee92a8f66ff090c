// Turns planes into the contents of table files.
#pragma once

#include <vector>

#include "db/table/table_writer.hpp"
#include "solver/planes/plane.hpp"
#include "solver/simd/kernels.hpp"
#include "solver/tasks/task_loop.hpp"

namespace merels {

using Blocks = std::vector<BlockRun>;

// Compresses a plane of bits into the blocks of an outcome table.
Blocks encode_outcomes(const Kernels& kernels, TaskLoop& tasks, const Plane& plane, Role mover);

// Compresses a plane of bytes into the blocks of a distance table. With `high_digits`, each
// distance is 255 times its high digit plus its byte in `plane`.
Blocks encode_distances(const Kernels& kernels, TaskLoop& tasks, const Plane& plane, Role mover,
                        const Plane* high_digits = nullptr);

}  // namespace merels
