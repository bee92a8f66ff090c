// Writes one table file, so that it appears whole or not at all.
#pragma once

#include <filesystem>
#include <span>
#include <vector>

#include "db/table/table_format.hpp"

namespace merels {

// Consecutive encoded blocks of a table. Each thread fills its own run.
class BlockRun {
 public:
  // Appends a block. `number` is its number within the whole table.
  void add(std::size_t number, ByteSpan block);
  void clear();

  [[nodiscard]] const std::vector<BlockEntry>& entries() const { return entries_; }
  [[nodiscard]] const Bytes& bytes() const { return bytes_; }

 private:
  std::vector<BlockEntry> entries_;
  Bytes bytes_;
};

// The bytes of a table that come before these blocks.
Bytes encode_front(const TableHeader& header, std::span<const BlockRun> runs);

// Writes the table into `folder` under its own name. The name is sure to survive a power cut only
// after sync_folder(), which can serve many tables.
void write_table(const std::filesystem::path& folder, const TableHeader& header,
                 std::span<const BlockRun> runs);

}  // namespace merels
