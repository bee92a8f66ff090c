// Chooses the subspaces of a sample or a search: those that the user names, and that have tables.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>

#include "db/query/database.hpp"
#include "study/search/filter.hpp"

namespace merels {

// The subspaces that a list such as "5-4-1-1,7-4,*-3" names. A * stands for any count, and two
// counts for empty hands. Throws a bad-input Error if an entry names no subspace of the game.
std::set<Subspace> subspaces_named(const Rules& rules, std::string_view list);

inline constexpr std::string_view every_subspace = "*-*-*-*";

// Keeps the subspaces of the moving phase, or those of the placing phase.
void keep_phase(std::set<Subspace>& subspaces, bool moving);

// A table that the filter needs for this subspace and the database lacks, if there is one.
std::optional<MissingTable> missing_for(const Database& database, const Filter& filter,
                                        const Subspace& subspace);

// The same for the subspaces that its moves lead to.
std::optional<MissingTable> missing_after(const Database& database, const Filter& filter,
                                          const Subspace& subspace);

struct SubspaceCoverage {
  std::size_t chosen = 0;
  std::size_t left_out = 0;                        // of those, for lack of tables
  std::shared_ptr<const MissingTable> table = {};  // the last of those tables to be solved

  // A sentence that warns of the subspaces that were left out.
  [[nodiscard]] std::string note() const;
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
