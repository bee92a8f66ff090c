// Prints the rows of `sample` and `find` as CSV, and shows their progress meanwhile.
#pragma once

#include <optional>

#include "study/search/find/find_query.hpp"
#include "study/search/row_source.hpp"
#include "tools/report/csv_writer.hpp"

namespace merels {

struct RowColumns {
  Rules rules = {};
  CsvGuard guard = CsvGuard::text;
  std::optional<Database> other = {};  // A last column gives each position's outcome there.
};

// Prints a header and all the rows. `activity` labels the progress.
void print_rows(RowSource& source, const RowColumns& columns, const std::string& activity);

// Prints only their number.
void print_row_count(RowSource& source, const std::string& activity);

// Prints the table of `find --table`.
void print_value_changes(const Database& database, const FindQuery& query);

}  // namespace merels
