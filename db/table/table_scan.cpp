#include "db/table/table_scan.hpp"

namespace merels::verification {

Verdict Cursor::at(Slot slot) {
  const ByteSpan marks = stretch_->marks;
  const std::size_t byte = (slot - stretch_->first_slot) / 8;
  const int bit = static_cast<int>(slot % 8);
  if ((marks[byte] >> bit & 1) == 0) return std::nullopt;
  if (stretch_->distances.empty()) return 0;
  marks_passed_ += count_marks(marks.subspan(bytes_passed_, byte - bytes_passed_));
  bytes_passed_ = byte;
  return stretch_->distances[marks_passed_ + count(marks[byte] & ((1U << bit) - 1))];
}

Values::Values(const Folder& folder, const TableId& id) : table_(folder.open(id)) {
  if (id.metric != Metric::outcome) outcomes_ = folder.open(outcomes_of(id));
}

Stretch Values::read(std::size_t stretch, BlockDecoder& decoder) const {
  Stretch values = {stretch * stretch_size, outcomes().read_bits(stretch, decoder)};
  const TableId& id = table_.header().id;
  if (id.metric == Metric::outcome || !id.has_blocks()) return values;
  for (std::size_t block = values.first_slot / slots_per_block(id.metric);
       block < table_.block_count() && outcome_block_of(block) == stretch; ++block) {
    const Distances part = table_.read_distances(block, marks_of(block, values.marks), decoder);
    values.distances.insert(values.distances.end(), part.begin(), part.end());
  }
  return values;
}

}  // namespace merels::verification
