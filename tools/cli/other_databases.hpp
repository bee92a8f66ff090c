// Finds the databases for the other rules that records name.
#pragma once

#include "tools/analysis/record_rules.hpp"
#include "tools/cli/command.hpp"

namespace merels {

// The database that the arguments choose, and on demand the finished ones in the data folder.
// Safe from several threads.
Databases open_databases(const Arguments& arguments);

}  // namespace merels
