// The one screen that `stats` shows at a terminal.
#pragma once

#include <string>

#include "db/query/database.hpp"
#include "db/query/statistics.hpp"

namespace merels {

// `database_options` choose this database in the commands that the summary suggests.
void print_stats_summary(const Database& database, const Statistics& statistics,
                         const std::string& database_options);

}  // namespace merels
