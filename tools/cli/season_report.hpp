// The work of `merels season`: reviews the files, and prints what the options ask for.
#pragma once

#include "system/named_values.hpp"
#include "tools/report/review/review.hpp"

namespace merels {

// Returns the exit status.
int report_season(Databases databases, const Arguments& arguments);

}  // namespace merels
