// The conditions of an exhaustive search, and the tables that they need.
#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <utility>

#include "db/query/database.hpp"
#include "study/search/conditions.hpp"
#include "study/search/coverage.hpp"
#include "study/search/find/stone_pattern.hpp"

namespace merels {

// A match meets all the conditions. Its no-progress count is 0, and it has no pending capture.
struct FindQuery {
  Filter filter = {};
  std::optional<std::pair<int, int>> best_moves = {};  // the fewest and most that keep the outcome
  bool zugzwang = false;  // in the moving phase, passing would give the mover a better outcome
  StonePattern pattern = {};
  std::optional<Database> differs_from = {};  // a database that must give another outcome
  std::optional<Outcome> other_outcome = {};  // the one that it must give
  bool equal_too = false;                     // Whether it may give the same outcome after all.

  // Keeps only the matches with the longest distance, in the filter's metric. If that has none, the
  // metric is dtw, unless more of the subspaces have dtc.
  bool longest = false;
  std::uint64_t limit = std::numeric_limits<std::uint64_t>::max();  // the most matches to give
  bool only_count = false;  // No rows are wanted, so the tables for their labels are not needed.

  // Whether a match can have this outcome.
  [[nodiscard]] bool admits(Outcome outcome) const {
    return filter.admits(outcome) && !(zugzwang && outcome == Outcome::win);
  }

  // Whether a match with one outcome can have the other in the second database.
  [[nodiscard]] bool admits_other(Outcome outcome, Outcome other) const {
    return other_outcome.value_or(other) == other && (other != outcome || equal_too);
  }

  // The two outcomes may be equal only if the filter names the same one.
  void choose_other_outcome(std::optional<Outcome> other) {
    other_outcome = other;
    equal_too = other && other == filter.outcome;
  }

  // Whether the second database has any say.
  [[nodiscard]] bool compares() const { return differs_from && (other_outcome || !equal_too); }
};

// The conditions that read_find_query() knows. A second database is not among them.
std::vector<Condition> find_conditions();
FindQuery read_find_query(const Rules& rules, const NamedValues& conditions);

// Makes a query ready for a search: chooses the metric of `longest`, and removes the subspaces that
// cannot match. Throws a bad-input Error if the query contradicts itself, and otherwise as
// check_coverage() does.
SubspaceCoverage prepare_query(const Database& database, FindQuery& query);

}  // namespace merels
