#include "db/query/reachable.hpp"

#include <algorithm>

#include "game/draw_rules.hpp"
#include "game/unmoves.hpp"

namespace merels {
namespace {

std::optional<bool> is_marked(const Store& store, const TableId& id, const Position& position) {
  if (!store.has(id)) return std::nullopt;
  const Stones stones = stones_by_role(position, id.mover);
  return store.read(id, {&stones, 1}, on_this_thread).front() != Store::unmarked;
}

// Whether a move, or as much of it as `position` shows, is legal and leads there.
bool leads_to(const Rules& rules, const Position& before, const Move& move,
              const Position& position) {
  if (position.pending_captures == 0)
    return std::ranges::count(legal_moves(rules, before), move) > 0;
  const int owed = captures_owed(rules, before, move);
  return (move.taken & ~rules.takeable(before.stones[opponent(before.turn)])) == 0 &&
         same_board(play_part(rules, before, move, owed - count(move.taken)), position);
}

// No table has the positions in the middle of a ply or at the end of the game, so these are decided
// by the positions before them.
std::optional<bool> follows_reachable(const Store& store, const Rules& rules,
                                      const Position& position) {
  Position after = position;
  if (position.pending_captures > 0) after.turn = opponent(position.turn);
  const std::vector<Subspace> all = subspaces(rules);
  bool found = false;
  for (const int placed : {0, 1}) {
    for (const int taken : {0, 1, 2}) {
      const Subspace subspace = subspace_of(after).before(placed, taken);
      if (std::ranges::count(all, subspace) == 0) continue;
      if (placed == 0 && !rules.may_slide(subspace.mover_hand)) continue;
      const TableId id = table_to_go_on_from(rules, subspace);
      if (!store.has(id)) return std::nullopt;
      for_each_unmove(rules, after, {placed == 1, taken}, [&](const Position& before, Move move) {
        found = found ||
                (leads_to(rules, before, move, position) && is_marked(store, id, before) == true);
      });
    }
  }
  return found;
}

}  // namespace

std::optional<bool> is_reachable(const Store& store, const Rules& rules, const Position& position) {
  if (store.reachable_tables().empty()) return std::nullopt;
  const Subspace subspace = subspace_of(position);
  if (position.pending_captures > 0 || subspace.game_over()) {
    return follows_reachable(store, rules, position);
  }
  return is_marked(store, reachable_table(subspace), position);
}

}  // namespace merels
