// The full check: recomputes each table from the tables that its moves lead into, and compares.
// rows/row_pass.hpp explains how that is done for a whole row of positions at once.
#pragma once

#include <functional>
#include <set>

#include "db/verify/table_catalog.hpp"

namespace merels::verification {

// What the full check found wrong in one table.
struct Findings {
  std::vector<Mismatch> mismatches = {};
  std::string fault = {};  // what is wrong with the summary, if anything

  [[nodiscard]] bool passed() const { return mismatches.empty() && fault.empty(); }
};

// Returns the tables to check. An outcome table is left out if its distances can be checked,
// because that checks the outcomes too. Counts over reachable positions are left out as well,
// and are checked with their table of values.
std::set<TableId> tables_for_full_check(const TableCatalog& catalog);

// Calls `on_checked` once for each of `tables`. No stored distance may be above `longest`.
void check_fully(const TableCatalog& catalog, const std::set<TableId>& tables, int longest,
                 int threads,
                 const std::function<void(const TableId&, const Findings&)>& on_checked);

}  // namespace merels::verification
