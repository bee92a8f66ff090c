// Turns a query into scans, each of which asks of some tables whether they mark a position.
//
// A subspace's wins are indexed with the mover as the attacker, and its losses with the mover as
// the defender, so a position has different slots in the two. Passing the turn exchanges those
// roles again. For a position P, and P' with the turn passed:
//
//     same slots     the wins of P,   the losses of P',  the wins of P in a second database
//     same slots     the losses of P, the wins of P',    the losses of P in a second database
//
// A scan goes through one of the two indexes, and tests a whole block against each table in it by
// one AND. A lost zugzwang, for example, is "P is lost, and P' is not won". Conditions on the other
// index are looked up for each position that is left.
#pragma once

#include <optional>
#include <vector>

#include "study/search/find/find_query.hpp"

namespace merels {

struct TableCondition {
  const Store* store = nullptr;
  TableId table = {};   // of outcomes
  bool marked = true;   // what the table must say
  bool passed = false;  // whether it is asked about the position with the turn passed

  // The role that the position's real mover has in this table's index.
  [[nodiscard]] Role mover() const { return passed ? opponent(table.mover) : table.mover; }
};

struct ScanPlan {
  TableId order = {};  // the table whose index is scanned
  // If there is a distance, the first condition is on the subspace's own wins or losses.
  std::vector<TableCondition> conditions = {};
  std::optional<DistanceRange> distance = {};     // absent if it would rule nothing out
  std::optional<std::uint64_t> known_count = {};  // the matches, if the tables' summaries tell
};

// The scans that find each match of a prepared query once, in the order of the rows. They are the
// same for a folder and for a compact file. `longest` and `limit` are left to the caller.
std::vector<ScanPlan> plan_scans(const Database& database, const FindQuery& query);

}  // namespace merels
