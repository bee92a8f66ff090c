// Retrograde analysis of a pair of subspaces that moves go back and forth between.
//
// Iteration k decides exactly the positions at distance k, from those of iteration k - 1. While
// these are many, it *dense passes* whole matrices with the vector kernels; once they are few, it
// *sparse passes* them.
#pragma once

#include <array>
#include <memory>

#include "solver/retrograde/conversions.hpp"
#include "solver/retrograde/distance_recorder.hpp"
#include "solver/tasks/task_loop.hpp"

namespace merels {

struct Side {
  Subspace subspace = {};  // with this side to move
  Conversions* conversions = nullptr;
  DistanceRecorder* recorder = nullptr;
};

// Returns the two planes of bits, by role. Under a no-progress limit it stops after that many
// iterations, so the conversions must then be released at the iteration that equals their dtc.
std::array<std::shared_ptr<Plane>, 2> work_backwards(SolverContext& context, TaskLoop& tasks,
                                                     const std::array<Side, 2>& sides);

}  // namespace merels
