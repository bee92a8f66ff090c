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
std::size_t count_marks(const Marks& marks);

// A patch with no marks is coded as no bytes, and one with every mark as a single zero byte.
// Decoding never fails; damage is caught by the checksum of the block.
Bytes encode_marks(const Weights& weights, const Patch& patch, Marks marks);
Marks decode_marks(const Weights& weights, const Patch& patch, ByteSpan bytes);

Bytes encode_distances(const Weights& weights, const Patch& patch, const Marks& marks,
                       Distances plies);
Distances decode_distances(const Weights& weights, const Patch& patch, const Marks& marks,
                           ByteSpan bytes);

void add_to_block(Bytes& block, ByteSpan patch);

// The bytes of a patch, counted from the start of the block, or nothing if the block is too short.
std::optional<ByteSpan> find_in_block(ByteSpan block, std::uint32_t patch);

}  // namespace merels::compact
