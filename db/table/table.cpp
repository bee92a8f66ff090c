#include "db/table/table.hpp"

#include <algorithm>
#include <cstring>

#include "system/fast_instructions.hpp"
#include "system/require.hpp"

namespace merels {

Table::Table(const std::filesystem::path& path) : Table(Source(File::open(path)), Coding::zstd) {}

Table::Table(Source file, Coding coding)
    : file_(std::move(file)), front_(read_front(file_, coding)), offsets_(front_.blocks.size()) {
  std::uint64_t offset = file_.size();
  for (std::size_t block = offsets_.size(); block-- > 0;) {
    offsets_[block] = offset -= front_.blocks[block].size;
  }
}

Bytes Table::read_bits(std::size_t block, BlockDecoder& decoder) const {
  return read_outcomes(block, decoder).restored();
}

OutcomeBlock Table::read_outcomes(std::size_t block, BlockDecoder& decoder,
                                  std::span<const std::uint32_t> slots) const {
  MERELS_REQUIRE(header().id.metric == Metric::outcome);
  std::optional<OutcomeBlock> parts =
      decoder.decode_outcomes(read_block(block), outcome_bytes(block), slots);
  if (!parts) bad_block(block, "cannot be decoded");
  return std::move(*parts);
}

Distances Table::read_distances(std::size_t block, ByteSpan marks, BlockDecoder& decoder) const {
  const TableId& id = header().id;
  MERELS_REQUIRE(id.metric != Metric::outcome);
  std::optional<Distances> numbers =
      decoder.decode_numbers(read_block(block), slots_per_block(id.metric));
  if (!numbers) bad_block(block, "cannot be decoded");
  if (numbers->size() != count_marks(marks)) bad_block(block, "does not match the outcome table");
  if (id.metric == Metric::dtw) {
    // The file counts the winner's moves, and the result counts plies. A loss takes an even number
    // of plies. A win, which only the solver's work files store, takes an odd number.
    const int odd = id.mover == attacker ? 1 : 0;
    for (std::uint16_t& number : *numbers) number = static_cast<std::uint16_t>(2 * number - odd);
  }
  return std::move(*numbers);
}

Bytes Table::read_block(std::size_t block) const {
  if (block >= block_count()) bad_block(block, "is not there");
  Bytes bytes = file_.read(offsets_[block], front_.blocks[block].size);
  if (block_checksum(bytes, block) != front_.blocks[block].checksum) {
    bad_block(block, "fails its checksum");
  }
  return bytes;
}

void Table::check_blocks() const {
  for (std::size_t block = 0; block < block_count(); ++block) static_cast<void>(read_block(block));
}

std::size_t Table::outcome_bytes(std::size_t block) const {
  const Slot block_slots = slots_per_block(Metric::outcome);
  return std::min(block_slots, header().slots - block * block_slots) / 8;
}

void Table::bad_block(std::size_t block, const char* why) const {
  damaged(file_, "is damaged: block " + std::to_string(block) + " " + why);
}

std::size_t count_marks(ByteSpan marks) {
  return with_fast_instructions([marks] {
    std::size_t total = 0;
    ByteSpan rest = marks;
    for (std::uint64_t word = 0; rest.size() >= sizeof word; rest = rest.subspan(sizeof word)) {
      std::memcpy(&word, rest.data(), sizeof word);
      total += count_bits(word);
    }
    for (const std::uint8_t byte : rest) total += count(byte);
    return total;
  });
}

ByteSpan marks_of(std::size_t distance_block, ByteSpan outcome_block) {
  const std::size_t size = slots_per_block(Metric::dtc) / 8;
  const ByteSpan rest =
      outcome_block.subspan(distance_block * size % (slots_per_block(Metric::outcome) / 8));
  return rest.first(std::min(size, rest.size()));
}

}  // namespace merels
