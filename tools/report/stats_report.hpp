// What `merels stats` prints, as CSV, JSON and text.
#pragma once

#include <string>
#include <vector>

#include "db/query/database.hpp"
#include "db/query/statistics.hpp"
#include "tools/report/csv_writer.hpp"

namespace merels {

void print_stats_csv(const Statistics& statistics, const CsvWriter& csv);
void print_histograms_csv(const Statistics& statistics);
void print_stats_in_full(const Store& store, const Statistics& statistics);

// One screen, for a terminal. `database_options` choose this database in the commands that it
// suggests.
void print_stats_summary(const Database& database, const Statistics& statistics,
                         const std::string& database_options);

// One object, on one line.
std::string statistics_json(const Statistics& statistics);

// A sentence for each way in which the totals fall short of the whole game.
std::vector<std::string> incompleteness_notes(const Statistics& statistics);

}  // namespace merels
