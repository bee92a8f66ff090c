// A compact file leaves out most tables, and finds their values by looking ahead into the others.
#pragma once

#include <map>
#include <optional>

#include "db/index/table_id.hpp"

namespace merels::compact {

// Each ply lets more tables be left out, but multiplies the lookups of a search. A reader refuses a
// file that needs a deeper search than this.
inline constexpr int deepest_search = 3;

// How many plies of search each table of outcomes needs. A stored table needs 0.
using Depths = std::map<TableId, int>;

// The depth that `id` would have if it were left out. Returns nothing if a move leads into a table
// whose depth is not known yet.
inline std::optional<int> depth_if_left_out(const Rules& rules, const Depths& depths,
                                            const TableId& id) {
  int deepest = 0;
  for (const Subspace& next : successors(rules, id.subspace)) {
    const auto known = depths.find({next, opponent(id.mover)});
    if (known == depths.end()) return std::nullopt;
    deepest = std::max(deepest, known->second);
  }
  return deepest + 1;
}

}  // namespace merels::compact
