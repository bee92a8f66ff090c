// The work of `merels season`: reviews the files, and prints what the options ask for.
#pragma once

#include "tools/analysis/review.hpp"
#include "tools/io/arguments.hpp"

namespace merels {

// Returns the exit status.
int report_season(Databases databases, const Arguments& arguments);

}  // namespace merels
