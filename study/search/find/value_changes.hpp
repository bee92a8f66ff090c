// Counts how the values of one game change in a second one.
#pragma once

#include <vector>

#include "study/search/find/find_query.hpp"
#include "system/loop.hpp"

namespace merels {

// So many classes of a subspace have these two outcomes.
struct ValueChange {
  Subspace subspace = {};
  Outcome outcome = Outcome::unknown;
  Outcome other_outcome = Outcome::unknown;
  std::uint64_t classes = 0;
};

struct ValueChanges {
  std::vector<ValueChange> rows;  // each pair that occurs, equal ones too; wins first
  SubspaceCoverage coverage;
};

// Counts the positions that meet the query's other conditions. It must have a second database, and
// neither `longest` nor a `limit`. Throws as prepare_query() does.
ValueChanges count_value_changes(const Database& database, FindQuery query, Loop loop,
                                 const ReportShare& report = {});

}  // namespace merels
