#include "db/table/table_scan.hpp"

#include <cassert>

#include "system/require.hpp"

namespace merels {

DecodedBlock decode_block(const Table& outcomes, const Table* distances, std::size_t block,
                          BlockDecoder& decoder) {
  MERELS_REQUIRE(outcomes.header().id.metric == Metric::outcome);
  DecodedBlock decoded = {block * TableScan::block_size, outcomes.read_bits(block, decoder)};
  if (distances == nullptr) return decoded;

  // Distance blocks are smaller, so several of them lie within one outcome block.
  decoded.distances.reserve(count_marks(decoded.marks));
  for (std::size_t part = decoded.first_slot / slots_per_block(distances->header().id.metric);
       part < distances->block_count() && outcome_block_of(part) == block; ++part) {
    const Distances plies = distances->read_distances(part, marks_of(part, decoded.marks), decoder);
    decoded.distances.insert(decoded.distances.end(), plies.begin(), plies.end());
  }
  return decoded;
}

TableScan::TableScan(const Folder& folder, const TableId& id) : table_(folder.open(id)) {
  if (id.metric != Metric::outcome) outcomes_ = folder.open({id.subspace, id.mover});
}

DecodedBlock TableScan::read(std::size_t block, BlockDecoder& decoder) const {
  const bool has_distances = outcomes_ && table_.header().id.stores_values();
  return decode_block(outcomes(), has_distances ? &table_ : nullptr, block, decoder);
}

std::optional<int> BlockCursor::at(Slot slot) {
  const ByteSpan marks = block_->marks;
  const std::size_t byte = (slot - block_->first_slot) / 8;
  const int bit = static_cast<int>(slot % 8);
  assert(bytes_passed_ <= byte && byte < marks.size());
  if ((marks[byte] >> bit & 1) == 0) return std::nullopt;
  if (block_->distances.empty()) return 0;
  marks_passed_ += count_marks(marks.subspan(bytes_passed_, byte - bytes_passed_));
  bytes_passed_ = byte;
  return block_->distances[marks_passed_ + count(marks[byte] & ((1U << bit) - 1))];
}

}  // namespace merels
