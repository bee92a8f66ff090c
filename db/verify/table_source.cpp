#include "db/verify/table_source.hpp"

#include "system/error.hpp"

namespace merels::verification {

TableSource tables_in(const Folder& folder) {
  const std::optional<Rules>& rules = folder.rules();
  if (!rules) throw Error(Fault::missing_table, "there are no tables in " + folder.path().string());
  return {folder.path(), *rules, folder.tables(),
          [&folder](const TableId& id) { return folder.open(id); }};
}

}  // namespace merels::verification
