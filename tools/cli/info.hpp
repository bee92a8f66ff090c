#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>

#include "db/index/table_id.hpp"

namespace merels {

// What `info` says about one database.
struct DatabaseInfo {
  std::filesystem::path folder = {};
  bool compact = false;             // if so, `folder` is a file
  std::optional<Rules> rules = {};  // nothing if it has no tables
  Metric detail = Metric::outcome;  // the most that any table has
  std::size_t tables = 0;
  std::size_t tables_missing = 0;  // for the whole game at that detail
  std::uint64_t bytes = 0;
  std::string error = {};  // about the first file that cannot be read

  [[nodiscard]] bool complete() const { return rules && tables_missing == 0 && error.empty(); }
};

// As --distance spells it.
std::string distance_name(Metric detail);

}  // namespace merels
