// What `merels stats` prints, as CSV and as text.
#pragma once

#include <string>

#include "db/query/database.hpp"
#include "db/query/statistics.hpp"
#include "tools/report/csv_writer.hpp"

namespace merels {

void print_stats_csv(const Statistics& statistics, const CsvWriter& csv);
void print_stats_in_full(const Store& store, const Statistics& statistics);

// One screen, for a terminal. `database_options` choose this database in the commands that it
// suggests.
void print_stats_summary(const Database& database, const Statistics& statistics,
                         const std::string& database_options);

}  // namespace merels
