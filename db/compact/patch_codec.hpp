// Encodes and decodes the blocks of a compact table. The first holds the weights of its model, and
// each later one holds 64 coded patches.
#pragma once

#include <optional>

#include "db/compact/model.hpp"
#include "db/index/table_id.hpp"

namespace merels::compact {

inline constexpr std::uint32_t patches_per_block = 64;

// The weights of a model, in units of 1/16 of a logit.
using Weights = std::vector<std::int8_t>;

constexpr std::size_t weight_count(Metric metric) {
  return metric == Metric::outcome ? inputs::for_outcomes : inputs::for_distances;
}

Bytes encode_weights(const Weights& weights);
std::optional<Weights> decode_weights(ByteSpan block, Metric metric);

Marks all_marked(const Patch& patch);

inline std::size_t count_marks(const Marks& marks) {
  std::size_t total = 0;
  for (const std::uint64_t row : marks) total += count_bits(row);
  return total;
}

// A coded patch is its *text*. A patch with no marks has the empty text, and one with every mark a
// single zero byte. These two convert between such patches and texts, and give nothing for others.
std::optional<Bytes> text_if_uniform(const PatchValues& values);
std::optional<Marks> marks_if_uniform(const Patch& patch, ByteSpan text);

// These decode one patch for a lookup. bulk_codec.hpp does many at once, and encodes them.
// Decoding never fails; damage is caught by the checksum of the block.
Marks decode_marks(const Weights& weights, const Patch& patch, ByteSpan text);
Distances decode_distances(const Weights& weights, const Patch& patch, const Marks& marks,
                           ByteSpan text);

void add_to_block(Bytes& block, ByteSpan text);

// The texts of a block, as far as they are whole.
std::vector<ByteSpan> texts_in_block(ByteSpan block);

}  // namespace merels::compact
