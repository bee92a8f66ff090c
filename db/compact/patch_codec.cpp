#include "db/compact/patch_codec.hpp"

#include <zstd.h>
#include <zstd_errors.h>

#include <functional>
#include <utility>

#include "db/compact/distance_model.hpp"
#include "db/compact/fixed_coder.hpp"
#include "db/compact/marks_model.hpp"
#include "system/error.hpp"

namespace merels::compact {

Bytes encode_weights(const Weights& weights) {
  Bytes block(ZSTD_compressBound(weights.size()));
  const std::size_t size =
      ZSTD_compress(block.data(), block.size(), weights.data(), weights.size(), 3);
  if (ZSTD_isError(size) != 0) {
    throw Error(Fault::system, std::string("cannot compress: ") + ZSTD_getErrorName(size));
  }
  block.resize(size);
  return block;
}

std::optional<Weights> decode_weights(ByteSpan block, Metric metric) {
  Weights weights(weight_count(metric));
  const std::size_t size =
      ZSTD_decompress(weights.data(), weights.size(), block.data(), block.size());
  if (ZSTD_getErrorCode(size) == ZSTD_error_memory_allocation) throw std::bad_alloc();
  if (size != weights.size()) return std::nullopt;
  return weights;
}

Marks all_marked(const Patch& patch) {
  Marks marks = {};
  std::fill_n(marks.begin(), patch.rows.size(), (std::uint64_t{1} << patch.columns.size()) - 1);
  return marks;
}

// A lone zero byte is free to mean "all marked", since the range coder never ends on a zero byte.
std::optional<Bytes> text_if_uniform(const PatchValues& values) {
  if (std::ranges::all_of(values.marks, std::logical_not())) return Bytes();
  return values.marks == all_marked(values.patch) ? std::optional(Bytes{0}) : std::nullopt;
}

std::optional<Marks> marks_if_uniform(const Patch& patch, ByteSpan text) {
  if (text.empty()) return Marks();
  return text.size() == 1 && text[0] == 0 ? std::optional(all_marked(patch)) : std::nullopt;
}

Marks decode_marks(const Weights& weights, const Patch& patch, ByteSpan text) {
  if (const std::optional<Marks> marks = marks_if_uniform(patch, text)) return *marks;
  PatchValues values = {patch};
  const FixedCoder<RangeDecoder<1>> coder = {RangeDecoder<1>({text}), weights.data()};
  code_marks<1>(coder, std::array{&values});
  return values.marks;
}

Distances decode_distances(const Weights& weights, const Patch& patch, const Marks& marks,
                           ByteSpan text) {
  PatchValues values = {patch, marks, Distances(count_marks(marks))};
  const FixedCoder<RangeDecoder<1>> coder = {RangeDecoder<1>({text}), weights.data()};
  code_distances(coder, values);
  return std::move(values.plies);
}

// Each text is preceded by its size, as a sum of bytes that ends with the first below 255. So a
// size of 600 is written 255, 255, 90.
void add_to_block(Bytes& block, ByteSpan text) {
  block.insert(block.end(), text.size() / 255, 255);
  block.push_back(static_cast<std::uint8_t>(text.size() % 255));
  block.insert(block.end(), text.begin(), text.end());
}

std::vector<ByteSpan> texts_in_block(ByteSpan block) {
  std::vector<ByteSpan> texts;
  texts.reserve(patches_per_block);
  for (std::size_t at = 0, size = 0; at < block.size() && texts.size() < patches_per_block;) {
    size += block[at];
    if (block[at++] == 255) continue;
    if (size > block.size() - at) break;
    texts.push_back(block.subspan(at, size));
    at += std::exchange(size, 0);
  }
  return texts;
}

}  // namespace merels::compact
