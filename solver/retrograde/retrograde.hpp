// Retrograde analysis of a pair of subspaces that moves go back and forth between.
//
// Step k decides exactly the positions at distance k, from those of step k - 1. While these are
// many, it *sweeps* whole matrices with the vector kernels; once they are few, it *traces* them.
#pragma once

#include <array>
#include <memory>

#include "solver/retrograde/conversions.hpp"
#include "solver/retrograde/distance_recorder.hpp"
#include "solver/tasks/task_loop.hpp"

namespace merels {

struct Contender {
  Subspace subspace = {};  // with this side to move
  Exits* exits = nullptr;
  Ledger* ledger = nullptr;
};

// Returns the two planes of bits, by role. Under a no-progress limit it stops after that many
// steps, so the exits must then be released at the step that equals their dtc.
std::array<std::shared_ptr<Plane>, 2> work_backwards(Workshop& workshop, Crew& crew,
                                                     const std::array<Contender, 2>& sides);

}  // namespace merels
