#include "db/pack/loaded_table.hpp"

#include <algorithm>
#include <utility>

#include "db/table/table_scan.hpp"
#include "system/machine/threads.hpp"

namespace merels {

LoadedTable::LoadedTable(const Folder& folder, const TableId& id, int threads)
    : metric_(id.metric),
      patches_(id.board_counts()[attacker], id.board_counts()[defender]),
      marks_(patches_.index().size() / 8) {
  const TableScan table(folder, id);
  plies_.resize(table.block_count());
  parallel_for(table.block_count(), threads, [&](std::size_t number, int /*thread*/) {
    BlockDecoder decoder;
    DecodedBlock block = table.read(number, decoder);
    std::copy(block.marks.begin(), block.marks.end(), &marks_[block.first_slot / 8]);
    plies_[number] = std::move(block.distances);
  });
  if (id.metric == Metric::outcome) return;

  std::size_t total = 0;
  for (std::size_t byte = 0; byte < marks_.size(); byte += 8) {
    marks_before_.push_back(static_cast<std::uint32_t>(total));
    total +=
        count_marks(ByteSpan(marks_).subspan(byte, std::min<std::size_t>(8, marks_.size() - byte)));
  }
}

std::uint64_t LoadedTable::memory_for(const TableHeader& header) {
  const std::uint64_t marks = header.slots / 8;
  if (header.id.metric == Metric::outcome) return marks;
  // The summary counts positions, so assume that the same share of the slots is marked.
  const double marked = static_cast<double>(header.summary.total().positions) /
                        static_cast<double>(position_count(header.id.subspace));
  const auto distances =
      static_cast<std::uint64_t>(std::min(marked, 1.0) * static_cast<double>(header.slots));
  return marks + header.slots / 64 * sizeof(std::uint32_t) + distances * sizeof(std::uint16_t);
}

PatchValues LoadedTable::read(std::uint32_t patch) const {
  PatchValues values = {patches_[patch]};
  const compact::ImageList columns = values.patch.columns;
  const auto mark = [&](Slot slot) -> std::uint64_t { return marks_[slot / 8] >> slot % 8 & 1; };
  for (std::size_t row = 0; row < values.patch.rows.size(); ++row) {
    const Slot first =
        patches_.index().slot({values.patch.matrix_number, values.patch.rows[row], 0});
    std::uint64_t marks = 0;
    for (std::size_t column = 0; column < columns.size(); ++column) {
      marks |= mark(first + columns[column]) << column;
    }
    values.marks[row] = marks;
    if (metric_ == Metric::outcome || marks == 0) continue;

    // A slot's distance is found by counting the marks before it.
    Slot slot = (first + columns.front()) / 64 * 64;
    std::size_t rank = marks_before_[slot / 64];
    for (; marks != 0; marks &= marks - 1) {
      for (; slot < first + columns[std::countr_zero(marks)]; ++slot) rank += mark(slot);
      const std::size_t block = slot / TableScan::block_size;
      const std::size_t in_earlier_blocks = marks_before_[block * TableScan::block_size / 64];
      values.plies.push_back(plies_[block][rank - in_earlier_blocks]);
    }
  }
  return values;
}

}  // namespace merels
