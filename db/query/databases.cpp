#include "db/query/databases.hpp"

#include <algorithm>

namespace merels {
namespace {

// A solve writes each table after all those that play can go on to. A finished game and a pending
// capture have no table of their own.
bool has_tables_from(const Database& database, const Position& position) {
  const Rules& rules = database.rules();
  if (subspace_of(position).game_over()) return has_tables_from(database, start_position(rules));
  if (position.pending_captures == 0) return database.store().has({subspace_of(position)});
  return std::ranges::all_of(legal_moves(rules, position), [&](const Move& capture) {
    return has_tables_from(database, play(position, capture));
  });
}

}  // namespace

const Database* Databases::other_for(const Rules& rules, const Position& position) const {
  const Database* const found = other ? other(rules) : nullptr;
  return found != nullptr && has_tables_from(*found, position) ? found : nullptr;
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
    const Database* const found = other_for(limited, position);
    if (found != nullptr) return *found;
  }
  return base;
}

}  // namespace merels
