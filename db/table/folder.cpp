#include "db/table/folder.hpp"

#include <utility>

#include "db/table/missing_table.hpp"
#include "system/directory.hpp"
#include "system/error.hpp"

namespace merels {
namespace {

struct OtherRules : Error {
  using Error::Error;
};

Table checked_table(File file, const Rules& rules, const TableId& id) {
  Table table(Source(std::move(file)), Coding::zstd);
  const TableHeader& header = table.header();
  if (header.id != id) damaged(table.file(), "holds another table, " + file_name(header.id));
  if (header.rules != rules) {
    throw OtherRules(Fault::damaged, table.file().path().string() + " was made for the rules '" +
                                         describe(header.rules) + "', not for '" + describe(rules) +
                                         "'");
  }
  if (header.slots != slot_count(rules.board(), id)) {
    damaged(table.file(), "is damaged: it has the wrong number of slots");
  }
  return table;
}

}  // namespace

Folder::Folder(std::filesystem::path path) : path_(std::move(path)) {
  std::error_code error;
  for (const std::string& name : list_folder(path_, error)) {
    if (const auto id = parse_file_name(name)) {
      (id->kind == TableKind::values ? tables_ : reachable_tables_).insert(*id);
    }
  }
  if (error && error != std::errc::no_such_file_or_directory) {
    throw Error(error == std::errc::not_a_directory ? Fault::bad_input : Fault::system,
                "cannot read the folder " + path_.string() + ": " + error.message());
  }
  if (tables_.empty() && reachable_tables_.empty()) return;
  first_name_ = file_name(*(tables_.empty() ? reachable_tables_ : tables_).begin());
  directory_ = std::make_shared<const File>(File::open(path_));
  rules_ = Table(path_ / first_name_).header().rules;
}

Table Folder::open(const TableId& id) const {
  if (!rules_) throw Error(Fault::missing_table, "there are no tables in " + path_.string());
  if (!has(id)) throw MissingTableError({id, *rules_, StoreKind::folder, path_});
  try {
    return checked_table(File::open(*directory_, file_name(id)), *rules_, id);
  } catch (const OtherRules& error) {
    // Either of the two files could be the misplaced one, so name both.
    throw Error(Fault::damaged, error.what() + (" like " + first_name_));
  }
}

Table open_table(const std::filesystem::path& folder, const Rules& rules, const TableId& id) {
  return checked_table(File::open(folder / file_name(id)), rules, id);
}

}  // namespace merels
