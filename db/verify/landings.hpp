// The first parts of the plies that can be made in a subspace.
#pragma once

#include <vector>

#include "db/index/table_id.hpp"
#include "db/verify/rows/row_rules.hpp"

namespace merels::verification {

// Returns the ways in which the mover's stone can land, told apart by the captures that they earn.
// Placements with the most captures come first, so that Recomputation can reuse a plane.
inline std::vector<PlyPart> landings_of(const Rules& rules, const TableId& id) {
  const Subspace& here = id.subspace;
  const PlyPart::Kind moving =
      rules.may_fly(here.mover_board, here.mover_hand) ? PlyPart::fly : PlyPart::slide;
  std::vector<PlyPart> landings;
  for (const int placed : {1, 0}) {
    if (placed == 1 ? here.mover_hand == 0 : !rules.may_slide(here.mover_hand)) continue;
    const int stones = here.mover_board + placed;
    const int most_mills = stones >= rules.board().fewest_stones_in_two_mills() ? 2
                           : stones >= 3                                        ? 1
                                                                                : 0;
    for (int captures = rules.captures_for(most_mills); captures >= 0; --captures) {
      landings.push_back({placed == 1 ? PlyPart::place : moving, id.mover, captures});
    }
  }
  return landings;
}

}  // namespace merels::verification
