// Retrograde analysis of a pair of subspaces between which moves go back and forth.
//
// Iteration k decides exactly the positions at distance k, from those at distance k - 1. While
// these are many, a dense pass recomputes whole matrices with the vector kernels. Once they are
// few, a sparse pass visits only their predecessors. docs/solver.md has a worked example.
#pragma once

#include <array>
#include <memory>

#include "solver/retrograde/conversions.hpp"
#include "solver/retrograde/distance_recorder.hpp"
#include "solver/tasks/task_loop.hpp"

namespace merels {

// One of the two subspaces, with the source of its conversions and the recorder of its distances.
struct Side {
  Subspace subspace = {};  // with this side to move
  Conversions* conversions = nullptr;
  DistanceRecorder* recorder = nullptr;
};

// Iterates until nothing changes, and returns the two planes of bits, by role. Under a no-progress
// limit it stops after that many plies, so each conversion must then be scheduled for the iteration
// that equals its dtc.
std::array<std::shared_ptr<Plane>, 2> work_backwards(SolverContext& context, TaskLoop& tasks,
                                                     const std::array<Side, 2>& sides);

}  // namespace merels
