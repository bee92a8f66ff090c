// A compact file leaves out most tables, and finds their values by looking ahead into the others.
#pragma once

#include <map>
#include <optional>

#include "db/index/table_id.hpp"

namespace merels::compact {

// A reader refuses a file that needs a deeper search.
inline constexpr int deepest_search = 3;

// The plies of search that tables of outcomes need: 0 for one that is stored.
using Depths = std::map<TableId, int>;

// The depth of `id` if it is left out. Nothing if a move leads into a table that has no depth yet.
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
