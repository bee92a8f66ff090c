// A database on disk: a folder of table files that were all made for the same rules.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <set>

#include "db/table/table.hpp"

namespace merels {

class Folder {
 public:
  // Lists the tables that are there now, and reads the rules from one. A folder that does not
  // exist has no tables. A later change of the current directory does not affect open().
  explicit Folder(std::filesystem::path path);

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  [[nodiscard]] const std::set<TableId>& tables() const { return tables_; }

  // The tables that `solve --reachable` adds, which are not among tables().
  [[nodiscard]] const std::set<TableId>& reachable_tables() const { return reachable_tables_; }

  [[nodiscard]] bool has(const TableId& id) const {
    return (id.kind == TableKind::values ? tables_ : reachable_tables_).contains(id);
  }

  // The rules of the tables, or nothing if there are no tables.
  [[nodiscard]] const std::optional<Rules>& rules() const { return rules_; }

  // Throws Error if the table is missing, damaged or made for other rules.
  [[nodiscard]] Table open(const TableId& id) const;

 private:
  std::filesystem::path path_;
  std::shared_ptr<const File> directory_;  // null if there are no tables
  std::set<TableId> tables_;
  std::set<TableId> reachable_tables_;
  std::string first_name_;  // of the table that gave the rules
  std::optional<Rules> rules_;
};

// Opens a table in `folder`, and checks that it is the one that its name says, for these rules.
Table open_table(const std::filesystem::path& folder, const Rules& rules, const TableId& id);

}  // namespace merels
