// The work of `merels season`: reviews the files, and prints what the options ask for.
#pragma once

#include "tools/report/arguments.hpp"
#include "tools/report/review/review.hpp"

namespace merels {

// Returns the exit status.
int report_season(Databases databases, const Arguments& arguments);

}  // namespace merels
