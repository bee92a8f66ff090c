// Reads a whole table, one outcome block at a time, together with the distances in that block.
// Single lookups go through a Store instead, which decodes less and caches it.
#pragma once

#include <cstddef>
#include <optional>
#include <utility>

#include "db/table/folder.hpp"

namespace merels {

// The values of the slots that one outcome block covers. Only marked slots have a distance:
//
//     slot - first_slot   0  1  2  3  4  5  6  7
//     marks               0  1  0  0  1  1  0  0      (the byte 0x32)
//     distances              4       12  2            (the list 4, 12, 2)
struct DecodedBlock {
  Slot first_slot = 0;
  Bytes marks = {};
  Distances distances = {};  // in plies; empty if the table stores none

  [[nodiscard]] Slot size() const { return 8 * marks.size(); }
};

// Decodes a block of an outcome table. `distances` is a table of distances for the same losses, or
// null. Throws Error if a block of either is damaged.
DecodedBlock decode_block(const Table& outcomes, const Table* distances, std::size_t block,
                          BlockDecoder& decoder);

// Opens a table of any metric, and the outcome table that is needed to read it. It is safe to use
// from several threads, each with its own decoder.
class TableScan {
 public:
  static constexpr Slot block_size = slots_per_block(Metric::outcome);

  TableScan(const Folder& folder, const TableId& id);

  // `outcomes` must be given exactly if `table` holds distances.
  TableScan(Table table, std::optional<Table> outcomes)
      : table_(std::move(table)), outcomes_(std::move(outcomes)) {}

  [[nodiscard]] const Summary& summary() const { return table_.header().summary; }
  [[nodiscard]] std::size_t block_count() const { return outcomes().block_count(); }
  [[nodiscard]] DecodedBlock read(std::size_t block, BlockDecoder& decoder) const;

 private:
  [[nodiscard]] const Table& outcomes() const { return outcomes_ ? *outcomes_ : table_; }

  Table table_;
  std::optional<Table> outcomes_;  // set if `table_` holds distances
};

// Looks up slots of a decoded block in ascending order, so that each mark is counted only once.
class BlockCursor {
 public:
  explicit BlockCursor(const DecodedBlock& block) : block_(&block) {}

  // Returns the slot's distance (0 if the table stores none), or nothing if it is not marked.
  std::optional<int> at(Slot slot);

 private:
  const DecodedBlock* block_;
  std::size_t bytes_passed_ = 0;
  std::size_t marks_passed_ = 0;
};

}  // namespace merels
