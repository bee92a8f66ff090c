#include "db/table/missing_table.hpp"

#include <algorithm>

#include "db/table/store.hpp"
#include "system/text.hpp"

namespace merels {
namespace {

StoreKind kind_of_store(const Store& store) {
  const std::set<TableId>& tables = store.tables();
  if (!store.is_compact()) return tables.empty() ? StoreKind::empty_folder : StoreKind::folder;
  const bool distances = std::any_of(
      tables.begin(), tables.end(), [](const TableId& id) { return id.metric != Metric::outcome; });
  return distances ? StoreKind::compact_with_distances : StoreKind::compact;
}

}  // namespace

MissingTable missing_from(const Store& store, const Rules& rules, const TableId& id) {
  return {id, rules, kind_of_store(store), store.path()};
}

std::string missing_message(const MissingTable& table) {
  if (table.kind == StoreKind::empty_folder) return "there are no tables in " + table.path.string();
  const auto& [mover_board, other_board, mover_hand, other_hand] = table.id.subspace;
  std::string text = "the ";
  if (table.id.kind != TableKind::values) text += "reachable positions' ";
  if (table.id.metric != Metric::outcome) text += table.id.metric == Metric::dtc ? "dtc " : "dtw ";
  text += "table for " + counted(mover_board, "stone", "stones") + " against " +
          std::to_string(other_board);
  if (!table.id.subspace.moving_phase()) {
    text +=
        ", with " + std::to_string(mover_hand) + " and " + std::to_string(other_hand) + " in hand,";
  }
  return text + " is not in " + table.path.string();
}

MissingTableError::MissingTableError(const MissingTable& table)
    : Error(Fault::missing_table, missing_message(table)),
      table_(std::make_shared<const MissingTable>(table)) {}

}  // namespace merels
