#include "db/query/databases.hpp"

namespace merels {

// A solve writes each table after all those that play can go on to.
const Database* Databases::other_for(const Rules& rules, const Position& position) const {
  const Database* const found = other ? other(rules) : nullptr;
  return found != nullptr && found->store().has({subspace_of(position)}) ? found : nullptr;
}

const Database& Databases::under_limit(const Database& base, int limit,
                                       const Position& position) const {
  if (path_named || limit == 0 || base.rules().draw_after != 0) return base;
  Rules limited = base.rules();
  limited.draw_after = limit;
  // Where the game is over, no table is needed.
  const bool over = subspace_of(position).game_over();
  const Database* const found = other_for(limited, over ? start_position(limited) : position);
  return found != nullptr ? *found : base;
}

}  // namespace merels
