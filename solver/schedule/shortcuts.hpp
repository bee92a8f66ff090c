// Saves work in a solve for dtw.
#pragma once

#include <vector>

#include "solver/schedule/steps.hpp"

namespace merels {

// Merges and reorders the steps, and defers work files. The tables stay the same, but a step no
// longer makes just what its number stands for, so this is not for the jobs of a cluster.
void take_shortcuts(const Rules& rules, std::vector<Step>& steps);

}  // namespace merels
