#include "solver/moves/context.hpp"

#include <omp.h>

#include <algorithm>

#include "system/machine/threads.hpp"

namespace merels {

SolverContext::SolverContext(const Rules& rules, const Kernels& kernels, int threads,
                             std::size_t pool_limit)
    : pool_(pool_limit),
      move_tables_(rules, kernels),
      layouts_(rules.board()),
      counter_(rules.board(), kernels),
      move_passes_(task_team_size(threads)),
      byte_passes_(task_team_size(threads)),
      tile_lists_(task_team_size(threads)) {}

Plane SolverContext::uniform_plane(TaskLoop& tasks, StoneCounts counts, CellWidth cell_width,
                                   Uniformity uniformity) {
  Plane plane = new_plane(counts, cell_width);
  tasks.for_each_matrix(Stage::dense_passes, plane.layout(),
                        [&](MatrixId matrix) { plane.make_uniform(matrix, uniformity); });
  return plane;
}

Plane SolverContext::copy_of(TaskLoop& tasks, const Plane& plane) {
  Plane copy = new_plane(plane.layout().counts(), plane.cell_width());
  tasks.for_each_matrix(Stage::dense_passes, plane.layout(), [&](MatrixId matrix) {
    std::ranges::copy(plane.bits(matrix), copy.bits(matrix).begin());
    copy.set_uniformity(matrix, plane.uniformity(matrix));
  });
  return copy;
}

MovePass& SolverContext::move_pass() {
  auto& own = move_passes_.at(omp_get_thread_num());
  if (!own) own = std::make_unique<MovePass>(pool_, move_tables_);
  return *own;
}

BytePass& SolverContext::byte_pass() {
  auto& own = byte_passes_.at(omp_get_thread_num());
  if (!own) own = std::make_unique<BytePass>(pool_, move_tables_);
  return *own;
}

TileList& SolverContext::tile_list() {
  auto& own = tile_lists_.at(omp_get_thread_num());
  if (!own) own = std::make_unique<TileList>();
  return *own;
}

}  // namespace merels
