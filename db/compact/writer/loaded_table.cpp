#include "db/compact/writer/loaded_table.hpp"

#include <algorithm>

#include "db/system/parallel.hpp"

namespace merels {

LoadedTable::LoadedTable(const Folder& folder, const TableId& id, int threads)
    : metric_(id.metric),
      patches_(id.board_counts()[attacker], id.board_counts()[defender]),
      marks_(patches_.index().size() / 8) {
  const Table outcomes = folder.open({id.subspace, id.mover});
  parallel_for(outcomes.block_count(), threads, [&](std::size_t block, int /*thread*/) {
    BlockDecoder decoder;
    const Bytes bits = outcomes.read_bits(block, decoder);
    std::copy(bits.begin(), bits.end(), &marks_[block * slots_per_block(Metric::outcome) / 8]);
  });
  if (id.metric != Metric::outcome) load_distances(folder.open(id), threads);
}

void LoadedTable::load_distances(const Table& table, int threads) {
  const auto bytes = [&](std::size_t first, std::size_t most) {
    return ByteSpan(marks_).subspan(first, std::min(most, marks_.size() - first));
  };
  std::size_t total = 0;
  for (std::size_t byte = 0; byte < marks_.size(); byte += 8) {
    marks_before_.push_back(static_cast<std::uint32_t>(total));
    total += count_marks(bytes(byte, 8));
  }
  plies_.resize(total);
  const std::size_t step = slots_per_block(metric_) / 8;
  parallel_for(table.block_count(), threads, [&](std::size_t block, int /*thread*/) {
    BlockDecoder decoder;
    const Distances plies = table.read_distances(block, bytes(block * step, step), decoder);
    std::copy(plies.begin(), plies.end(), plies_.begin() + marks_before_[block * step / 8]);
  });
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

    // A slot's distance comes after those of all the marks before it.
    Slot slot = (first + columns.front()) / 64 * 64;
    std::size_t rank = marks_before_[slot / 64];
    for (; marks != 0; marks &= marks - 1) {
      for (; slot < first + columns[std::countr_zero(marks)]; ++slot) rank += mark(slot);
      values.plies.push_back(plies_[rank]);
    }
  }
  return values;
}

}  // namespace merels
