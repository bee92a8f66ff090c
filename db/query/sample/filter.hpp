// Which positions a sample is taken from.
#pragma once

#include <optional>
#include <set>

#include "db/table/store.hpp"

namespace merels {

struct DistanceRange {
  Metric metric = Metric::dtc;
  int least = 0;  // in plies
  int most = 0;

  [[nodiscard]] bool contains(int plies) const { return least <= plies && plies <= most; }
};

struct Filter {
  std::set<Subspace> subspaces = {};
  std::optional<Outcome> outcome = {};
  std::optional<DistanceRange> distance = {};  // which no draw has

  [[nodiscard]] bool admits(Outcome found) const;

  // The value must have the distance that is asked for.
  [[nodiscard]] bool admits(const Value& value) const;
};

// How many positions a table of wins or losses marks, at those distances if any are given.
Count count_marked(const Store& store, const Rules& rules, const TableId& outcomes,
                   const std::optional<DistanceRange>& distance = {});

// A table that the filter needs for this subspace, and the store lacks.
std::optional<TableId> table_lacking(const Store& store, const Rules& rules, const Filter& filter,
                                     const Subspace& subspace);

// How many arrangements of a subspace's stones have this outcome and pass the filter.
std::uint64_t count_matches(const Store& store, const Rules& rules, const Filter& filter,
                            const Subspace& subspace, Outcome outcome);

}  // namespace merels
