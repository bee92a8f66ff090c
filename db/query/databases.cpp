#include "db/query/databases.hpp"

namespace merels {

// A solve writes each table after all those that play can go on to.
const Database* Databases::other_for(const Rules& rules, const Position& position) const {
  const Database* const found = other ? other(rules) : nullptr;
  return found != nullptr && found->store().has({subspace_of(position)}) ? found : nullptr;
}

const Database& Databases::under_limits(const Database& base, const DrawRules& draws,
                                        const Position& position) const {
  if (path_named) return base;
  const int limit = base.rules().draw_after == 0 ? draws.limit : 0;
  const int in_endings = base.rules().ending_draw_after == 0 ? draws.endgame_limit : 0;
  for (const DrawRules& added :
       {DrawRules{limit, in_endings}, DrawRules{limit, 0}, DrawRules{0, in_endings}}) {
    const Rules limited = with_limits(base.rules(), added);
    if (limited == base.rules()) continue;
    // Where the game is over, no table is needed.
    const bool over = subspace_of(position).game_over();
    const Database* const found = other_for(limited, over ? start_position(limited) : position);
    if (found != nullptr) return *found;
  }
  return base;
}

}  // namespace merels
