#include "db/compact/compact_table.hpp"

namespace merels::compact {

CompactTable::CompactTable(Table table, const Patches& patches)
    : table_(std::move(table)), patches_(&patches) {
  const std::size_t blocks = (patches.size() + patches_per_block - 1) / patches_per_block;
  if (table_.block_count() != 1 + blocks || table_.header().slots != patches.index().size()) {
    damaged(table_.file(), "is damaged: it has the wrong number of slots or blocks");
  }
  std::optional<Weights> weights = decode_weights(table_.read_block(0), table_.header().id.metric);
  if (!weights) damaged(table_.file(), "is damaged: its weights cannot be decoded");
  weights_ = std::move(*weights);
}

Marks CompactTable::marks(std::uint32_t patch) const {
  return decode_marks(weights_, patches()[patch], coded(patch));
}

Distances CompactTable::distances(std::uint32_t patch, const Marks& marks) const {
  return decode_distances(weights_, patches()[patch], marks, coded(patch));
}

Bytes CompactTable::coded(std::uint32_t patch) const {
  const Bytes block = table_.read_block(1 + patch / patches_per_block);
  const std::optional<ByteSpan> bytes = find_in_block(block, patch % patches_per_block);
  if (!bytes) damaged(table_.file(), "is damaged: it lacks patch " + std::to_string(patch));
  return {bytes->begin(), bytes->end()};
}

}  // namespace merels::compact
