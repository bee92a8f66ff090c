// Describes a table that a database lacks, in enough detail for a front end to say how to make it.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>

#include "db/index/table_id.hpp"
#include "game/rules.hpp"
#include "system/error.hpp"

namespace merels {

class Store;

enum class StoreKind : std::uint8_t { empty_folder, folder, compact, compact_with_distances };

struct MissingTable {
  TableId id = {};
  Rules rules = {};
  StoreKind kind = StoreKind::folder;
  std::filesystem::path path = {};  // of the folder or the compact file
};

// Describes the table `id` as missing from `store`.
MissingTable missing_from(const Store& store, const Rules& rules, const TableId& id);

// "the table for 4 stones against 3 is not in /data/standard"
std::string missing_message(const MissingTable& table);

class MissingTableError : public Error {
 public:
  explicit MissingTableError(const MissingTable& table);

  [[nodiscard]] const MissingTable& table() const { return *table_; }

 private:
  std::shared_ptr<const MissingTable> table_;  // shared, so that copying the error cannot throw
};

}  // namespace merels
