// A game record may name other rules than those of the chosen database. This finds their databases.
#pragma once

#include "db/review/record_rules.hpp"
#include "tools/cli/command.hpp"

namespace merels {

// Opens the database that the arguments choose. The finished databases in the data folder are
// opened when a record needs them, which several threads may do at once.
Databases open_databases(const Arguments& arguments);

}  // namespace merels
