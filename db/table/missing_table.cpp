#include "db/table/missing_table.hpp"

#include <algorithm>

#include "db/table/store.hpp"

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
  const std::string name = file_name(table.id);
  if (table.kind == StoreKind::empty_folder) {
    return "there are no tables in " + table.path.string() + ", and " + name + " is needed";
  }
  return "the table " + name + " is not in " + table.path.string();
}

MissingTableError::MissingTableError(const MissingTable& table)
    : Error(Fault::missing_table, missing_message(table)),
      table_(std::make_shared<const MissingTable>(table)) {}

}  // namespace merels
