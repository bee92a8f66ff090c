#include "solver/moves/context.hpp"

#include <omp.h>

namespace merels {

Workshop::Workshop(const Rules& rules, const Kernels& kernels, int threads, std::size_t pool_limit)
    : pool_(pool_limit), geometry_(rules, kernels), counter_(kernels), gatherers_(threads) {}

Plane Workshop::uniform_plane(Crew& crew, StoneCounts counts, Depth depth, Fill fill) {
  Plane plane = new_plane(counts, depth);
  crew.for_each_matrix(Stage::sweeps, plane.layout(),
                       [&](MatrixId matrix) { plane.make_uniform(matrix, fill); });
  return plane;
}

Gatherer& Workshop::gatherer(Depth depth) {
  auto& own = gatherers_.at(omp_get_thread_num())[static_cast<std::size_t>(depth)];
  if (!own) own = std::make_unique<Gatherer>(pool_, geometry_, depth);
  return *own;
}

}  // namespace merels
