// Which positions a sample is taken from, or a search looks at.
#pragma once

#include <optional>
#include <set>
#include <vector>

#include "db/table/store.hpp"

namespace merels {

// The distances from `least` to `most`, inclusive.
struct DistanceRange {
  Metric metric = Metric::dtc;
  int least = 0;  // in plies
  int most = 0;

  [[nodiscard]] bool contains(int plies) const { return least <= plies && plies <= most; }
};

// The conditions that a position must all meet.
struct Filter {
  std::set<Subspace> subspaces = {};
  std::optional<Outcome> outcome = {};
  std::optional<DistanceRange> distance = {};  // If set, it excludes all draws.
  bool partial = false;  // Whether to leave out the subspaces that lack tables, rather than fail.
  bool only_reachable = false;

  // The table whose summary counts those positions of `id` that the filter may pass.
  [[nodiscard]] TableId counts_of(const TableId& id) const {
    return only_reachable ? reachable_counts_of(id) : id;
  }

  [[nodiscard]] bool admits(Outcome found) const;

  // `value` must have been looked up with the metric that the filter asks about.
  [[nodiscard]] bool admits(const Value& value) const;
};

// The range to test a subspace's tables against. There is none where the mover must place a stone,
// since every dtc there is 1; count_marked() then tells whether all positions pass or none.
inline std::optional<DistanceRange> stored_range(const Rules& rules, const Subspace& subspace,
                                                 const std::optional<DistanceRange>& range) {
  return range && has_tables(rules, subspace, range->metric) ? range : std::nullopt;
}

// The wins or losses at each distance, also where the metric needs no table.
std::vector<Count> counts_by_distance(const Store& store, const Rules& rules, const TableId& id);

// Counts the positions that a table of wins or losses marks, only within `distance` if it is given.
Count count_marked(const Store& store, const Rules& rules, const TableId& outcomes,
                   const std::optional<DistanceRange>& distance = {});

// Returns a table that the filter needs for this subspace but the store lacks, if there is one.
std::optional<TableId> table_lacking(const Store& store, const Rules& rules, const Filter& filter,
                                     const Subspace& subspace);

// Counts the positions of a subspace that have this outcome and pass the filter.
std::uint64_t count_matches(const Store& store, const Rules& rules, const Filter& filter,
                            const Subspace& subspace, Outcome outcome);

}  // namespace merels
