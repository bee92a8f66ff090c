// Where the verifier gets its tables from: a folder, or a compact file that has been unpacked.
#pragma once

#include <filesystem>
#include <functional>
#include <set>

#include "db/table/folder.hpp"

namespace merels::verification {

struct TableSource {
  std::filesystem::path path = {};  // to use in messages
  Rules rules = {};
  std::set<TableId> tables = {};
  // Opens one of `tables`, in the coding of a table file. Several threads may call it at once.
  std::function<Table(const TableId&)> open = {};
  bool compact = false;
};

// Throws Error if the folder has no tables. The folder must outlive the result.
TableSource tables_in(const Folder& folder);

}  // namespace merels::verification
