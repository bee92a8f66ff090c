// Reads one table file. Any damage gives an Error that names the file.
#pragma once

#include <filesystem>
#include <vector>

#include "db/table/block_codec.hpp"
#include "db/table/table_format.hpp"

namespace merels {

// Keeps its file open. Several threads may read at once, each with its own decoder.
class Table {
 public:
  // Checks the header, the block index and the length of the file; blocks are checked when read.
  explicit Table(const std::filesystem::path& path);
  Table(Source file, Coding coding);

  [[nodiscard]] const Source& file() const { return file_; }
  [[nodiscard]] const TableHeader& header() const { return front_.header; }

  // Block b covers the slots from b * slots_per_block(metric).
  [[nodiscard]] std::size_t block_count() const { return front_.blocks.size(); }

  // A block of an outcome table. Its slot s is bit s % 8 of byte s / 8, set for a win (or a loss).
  [[nodiscard]] Bytes read_bits(std::size_t block, BlockDecoder& decoder) const;

  // The same block as BlockDecoder::decode_outcomes() gives it, which is quicker.
  [[nodiscard]] OutcomeBlock read_outcomes(std::size_t block, BlockDecoder& decoder,
                                           std::span<const std::uint32_t> slots = {}) const;

  // A block of a distance table: the plies for each of its slots that the outcome table marks,
  // in order. `marks` is that table's bits for exactly this block's slots.
  [[nodiscard]] Distances read_distances(std::size_t block, ByteSpan marks,
                                         BlockDecoder& decoder) const;

  // The compressed bytes of a block, after checking their checksum.
  [[nodiscard]] Bytes read_block(std::size_t block) const;

  // Reads every block, which throws Error if one fails its checksum.
  void check_blocks() const;

 private:
  [[nodiscard]] std::size_t outcome_bytes(std::size_t block) const;
  [[noreturn]] void bad_block(std::size_t block, const char* why) const;

  Source file_;
  TableFront front_;
  std::vector<std::uint64_t> offsets_;
};

// Counts the set bits. A slot whose bit is set in an outcome table is called *marked*.
std::size_t count_marks(ByteSpan marks);

// The part of an outcome block that a distance block within it covers.
ByteSpan marks_of(std::size_t distance_block, ByteSpan outcome_block);

// The outcome block that a distance block lies within.
constexpr std::size_t outcome_block_of(std::size_t distance_block) {
  return distance_block * slots_per_block(Metric::dtc) / slots_per_block(Metric::outcome);
}

}  // namespace merels
