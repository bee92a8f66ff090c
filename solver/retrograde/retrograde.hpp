// Retrograde analysis of a pair of subspaces between which moves go back and forth.
//
// Iteration k decides exactly the positions at distance k, from those at distance k - 1. While
// these are many, a dense pass recomputes whole matrices with the vector kernels. Once they are
// few, a sparse pass visits only their predecessors. docs/internals/solver.md has a worked example.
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

using PlanePair = std::array<std::shared_ptr<Plane>, 2>;  // by the role of the mover

// Iterates until nothing changes, and returns the two planes of bits. Under a no-progress
// limit it stops after that many plies, so each conversion must then be scheduled for the iteration
// that equals its dtc.
PlanePair work_backwards(SolverContext& context, TaskLoop& tasks, const std::array<Side, 2>& sides);

// The same for outcomes alone, which is quicker but allows no no-progress limit. `attack` has the
// attacker to move. `conversions` are from pull_conversions(), and are overwritten.
PlanePair work_backwards_to_outcomes(SolverContext& context, TaskLoop& tasks,
                                     const Subspace& attack, const PlanePair& conversions);

}  // namespace merels
