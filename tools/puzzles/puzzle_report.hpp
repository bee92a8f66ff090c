// The work of `merels puzzles`: gets the puzzles that the options ask for, and prints them.
#pragma once

#include "tools/analysis/review.hpp"
#include "tools/io/arguments.hpp"

namespace merels {

// Returns the exit status.
int report_puzzles(Databases databases, const Arguments& arguments);

}  // namespace merels
