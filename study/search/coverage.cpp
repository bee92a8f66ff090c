#include "study/search/coverage.hpp"

#include <algorithm>

namespace merels {

std::optional<MissingTable> missing_for(const Database& database, const Filter& filter,
                                        const Subspace& subspace) {
  if (filter.distance && filter.distance->metric == Metric::dtw && database.rules().has_limit()) {
    refuse("there is no dtw under a no-progress limit; use dtc");
  }
  const std::optional<TableId> id =
      table_lacking(database.store(), database.rules(), filter, subspace);
  if (!id) return std::nullopt;
  return missing_from(database.store(), database.rules(), *id);
}

std::optional<MissingTable> missing_after(const Database& database, const Filter& filter,
                                          const Subspace& subspace) {
  const Filter needed = {.distance = filter.admits(Outcome::win) ? filter.distance : std::nullopt};
  for (const Subspace& next : successors(database.rules(), subspace)) {
    if (std::optional<MissingTable> missing = missing_for(database, needed, next)) return missing;
  }
  return std::nullopt;
}

SubspaceCoverage check_coverage(
    Filter& filter, const std::function<std::optional<MissingTable>(const Subspace&)>& missing) {
  std::vector<MissingTable> tables;
  const std::size_t chosen = filter.subspaces.size();
  std::erase_if(filter.subspaces, [&](const Subspace& subspace) {
    const std::optional<MissingTable> table = missing(subspace);
    if (table) tables.push_back(*table);
    return table.has_value();
  });
  if (tables.empty()) return {chosen};
  // The error names the table that is solved last, since making that one makes the others too.
  const MissingTable& last = *std::max_element(
      tables.begin(), tables.end(), [](const MissingTable& a, const MissingTable& b) {
        return least_max_total(a.id.subspace) < least_max_total(b.id.subspace);
      });
  if (filter.subspaces.empty()) throw MissingTableError(last);
  SubspaceCoverage coverage = {chosen, tables.size(), std::make_shared<const MissingTable>(last)};
  if (filter.partial) return coverage;
  throw PartialCoverageError(last, coverage);
}

}  // namespace merels
