// A record or a client may name other rules than the chosen database's. This finds their databases.
#pragma once

#include "db/query/databases.hpp"
#include "tools/cli/command.hpp"

namespace merels {

// Opens the database that the arguments choose. The other databases in the data folder are
// opened when they are needed, which several threads may do at once.
Databases open_databases(const Arguments& arguments, std::size_t cache_bytes = default_cache_bytes);

}  // namespace merels
