#include "db/pack/selection.hpp"

#include <algorithm>

#include "db/compact/search_depth.hpp"
#include "db/query/database.hpp"
#include "db/table/missing_table.hpp"
#include "system/error.hpp"

namespace merels {

std::vector<TableId> wanted_tables(const Store& store, const PackOptions& options) {
  const Rules rules = store.rules().value_or(Rules());
  int reach = 2 * fewest_stones;
  for (const TableId& id : store.tables()) reach = std::max(reach, least_max_total(id.subspace));
  reach = options.max_total.value_or(reach);

  // Under a no-progress limit, outcomes mean nothing without their dtc.
  const bool limited = rules.has_limit();
  if (limited && options.with_distance == false) {
    refuse("under a no-progress limit the outcomes depend on the distances, so those must stay");
  }
  const bool insist = limited || options.with_distance == true;
  std::vector<TableId> wanted =
      all_tables(rules, options.with_distance == false ? Metric::outcome : Metric::dtc);
  std::erase_if(wanted, [&](const TableId& id) {
    return least_max_total(id.subspace) > reach ||
           (id.metric == Metric::dtc && !insist && !store.has(id));
  });
  // Report the last missing table, since solving that one also makes those before it.
  const auto missing = std::find_if(wanted.rbegin(), wanted.rend(),
                                    [&](const TableId& id) { return !store.has(id); });
  if (missing != wanted.rend()) {
    throw MissingTableError(missing_from(store, rules, *missing));
  }
  return wanted;
}

// Wins follow from losses by one ply, and the losses of the placing phase from the wins after it:
//
//     stones in hand    0        1        2        3        4        5     ...
//     losses            stored   2 plies  2 plies  stored   stored   2 plies
//     wins              1 ply    1 ply    3 plies  3 plies  1 ply    1 ply
std::vector<compact::Entry> choose_stored(const Folder& folder, const std::vector<TableId>& wanted,
                                          std::uint64_t always_store_below) {
  const Rules rules = folder.rules().value_or(Rules());
  compact::Depths depths;
  std::vector<TableId> open;
  for (const TableId& id : wanted) {
    if (id.metric != Metric::outcome) continue;
    // Slides can repeat a position, so a search through them would not end, and such losses are
    // stored. Under a no-progress limit the wins are too, since a search would have to count plies.
    const bool slides = rules.may_slide(id.subspace.mover_hand);
    const bool stored = id.mover == attacker
                            ? slides && rules.limit_for(id.subspace.weaker_side()) > 0
                            : slides || folder.open(id).file().size() < always_store_below;
    if (stored) {
      depths[id] = 0;
    } else {
      open.push_back(id);
    }
  }
  const auto settle = [&](const TableId& id) {
    const std::optional<int> depth = compact::depth_if_left_out(rules, depths, id);
    // A table of losses must stay one ply below the limit, because the wins that lead into it
    // search one ply deeper. A table that would be too deep is stored instead.
    const int deepest = compact::deepest_search - (id.mover == defender ? 1 : 0);
    if (depth) depths[id] = *depth <= deepest ? *depth : 0;
    return depth.has_value();
  };
  while (!open.empty()) std::erase_if(open, settle);

  std::vector<compact::Entry> entries;
  entries.reserve(wanted.size());
  for (const TableId& id : wanted) {
    entries.push_back({id, id.metric == Metric::outcome ? depths.at(id) == 0 : id.stores_values()});
  }
  return entries;
}

}  // namespace merels
