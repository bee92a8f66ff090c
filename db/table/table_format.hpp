// The front of a table file: header, summary and block index. docs/internals/format.md specifies
// them.
#pragma once

#include <cstdint>
#include <vector>

#include "db/table/fields.hpp"

namespace merels {

// What the blocks hold: zstd frames in a table file, and patches within a compact file.
enum class Coding : std::uint8_t { zstd = 1, patches = 2 };

// The number of slots in a block. Larger blocks compress better, but each lookup decodes more. The
// format fixes both sizes, and a distance block always lies within one outcome block.
constexpr Slot slots_per_block(Metric metric) {
  return metric == Metric::outcome ? Slot{1} << 18 : Slot{1} << 16;
}

struct Count {
  std::uint64_t positions = 0;  // every arrangement of the stones
  std::uint64_t classes = 0;    // up to the board's symmetries

  bool operator==(const Count&) const = default;

  Count& operator+=(const Count& other) {
    positions += other.positions;
    classes += other.classes;
    return *this;
  }
};

// How many positions a table marks as won, or as lost.
struct Summary {
  // counts[d] is for the distance of d plies, up to the longest. An outcome table has a single
  // entry.
  std::vector<Count> counts = {};
  // The first position at the longest distance. It has no stones in an outcome table or an empty
  // one.
  Stones example = {};

  bool operator==(const Summary&) const = default;

  [[nodiscard]] Count total() const;
};

struct TableHeader {
  Rules rules = {};
  TableId id = {};
  Slot slots = 0;  // the size of the table's Index
  Summary summary = {};
  Coding coding = Coding::zstd;
};

struct BlockEntry {
  std::uint32_t size = 0;
  std::uint64_t checksum = 0;
};

// Everything in a table file that comes before the blocks.
struct TableFront {
  TableHeader header = {};
  std::vector<BlockEntry> blocks = {};
};

// The checksum is seeded with the block's number, so that a misplaced block is noticed.
inline std::uint64_t block_checksum(ByteSpan block, std::size_t number) {
  return checksum(block, number);
}

std::size_t block_count(const TableHeader& header);

Bytes encode(const TableFront& front);

// Reads and checks the front of a file, and that the file is as long as the front says.
TableFront read_front(const Source& file, Coding coding);

}  // namespace merels
