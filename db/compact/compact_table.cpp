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
  return decode_marks(weights_, patches()[patch], texts(patch, patch + 1).front());
}

Distances CompactTable::distances(std::uint32_t patch, const Marks& marks) const {
  return decode_distances(weights_, patches()[patch], marks, texts(patch, patch + 1).front());
}

std::vector<Bytes> CompactTable::texts(std::uint32_t first, std::uint32_t end) const {
  std::vector<Bytes> found;
  for (std::uint32_t patch = first; patch < end;) {
    const Bytes block = table_.read_block(1 + patch / patches_per_block);
    const std::vector<ByteSpan> in_block = texts_in_block(block);
    do {
      const std::uint32_t place = patch % patches_per_block;
      if (place >= in_block.size()) {
        damaged(table_.file(), "is damaged: it lacks patch " + std::to_string(patch));
      }
      found.emplace_back(in_block[place].begin(), in_block[place].end());
    } while (++patch < end && patch % patches_per_block != 0);
  }
  return found;
}

}  // namespace merels::compact
