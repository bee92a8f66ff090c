// Checks that the subspaces of a sample or a search have the tables that it needs.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <utility>

#include "db/query/database.hpp"
#include "study/search/filter.hpp"

namespace merels {

// A table that the filter needs for this subspace and the database lacks, if there is one.
std::optional<MissingTable> missing_for(const Database& database, const Filter& filter,
                                        const Subspace& subspace);

// The same for the subspaces that its moves lead to. A row's labels need their outcomes, and the
// distance of a win needs their distances.
std::optional<MissingTable> missing_after(const Database& database, const Filter& filter,
                                          const Subspace& subspace);

struct SubspaceCoverage {
  std::size_t chosen = 0;
  std::size_t left_out = 0;                        // of those, for lack of tables
  std::shared_ptr<const MissingTable> table = {};  // the last of those tables to be solved
};

// Some of the subspaces that were asked for lack tables, and others have them.
class PartialCoverageError : public MissingTableError {
 public:
  PartialCoverageError(const MissingTable& table, SubspaceCoverage coverage)
      : MissingTableError(table), coverage_(std::move(coverage)) {}

  [[nodiscard]] const SubspaceCoverage& coverage() const { return coverage_; }

 private:
  SubspaceCoverage coverage_;
};

// Throws MissingTableError if `missing` gives a table for any of the filter's subspaces. A partial
// filter loses those subspaces instead, unless that is all of them.
SubspaceCoverage check_coverage(
    Filter& filter, const std::function<std::optional<MissingTable>(const Subspace&)>& missing);

}  // namespace merels
