// The work of `merels puzzles`: gets the puzzles that the options ask for, and prints them.
#pragma once

#include "system/named_values.hpp"
#include "tools/report/review/review.hpp"

namespace merels {

// Returns the exit status.
int report_puzzles(Databases databases, const Arguments& arguments);

}  // namespace merels
