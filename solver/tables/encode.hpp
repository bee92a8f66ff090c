// Turns planes into the contents of table files.
#pragma once

#include <vector>

#include "db/table/block_codec.hpp"
#include "db/table/table_writer.hpp"
#include "solver/planes/plane.hpp"
#include "solver/retrograde/loss_log.hpp"
#include "solver/simd/kernels.hpp"
#include "solver/tasks/task_loop.hpp"

namespace merels {

using Blocks = std::vector<BlockRun>;

// Compresses a plane of bits into the blocks of an outcome table.
Blocks encode_outcomes(const Kernels& kernels, TaskLoop& tasks, const Plane& plane, Role mover,
                       Compression compression = Compression::huffman);

// Compresses a plane of bytes into the blocks of a dtw table.
Blocks encode_distances(const Kernels& kernels, TaskLoop& tasks, const Plane& plane, Role mover);

// Compresses the distances of the positions in `lost` into the blocks of a dtc table.
Blocks encode_distances(const Kernels& kernels, TaskLoop& tasks, const LossLog& log,
                        const Plane& lost);

}  // namespace merels
