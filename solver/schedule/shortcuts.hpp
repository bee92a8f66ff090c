// Saves work in a solve for dtw.
#pragma once

#include <vector>

#include "solver/schedule/steps.hpp"

namespace merels {

// Merges and reorders the steps, and defers work files. The tables stay the same, but some are made
// by another step than usual. A cluster's jobs name steps by number, so they must not use this.
void take_shortcuts(const Rules& rules, std::vector<Step>& steps);

}  // namespace merels
