#include "db/compact/patch_codec.hpp"

#include <zstd.h>
#include <zstd_errors.h>

#include "system/error.hpp"
#include "system/require.hpp"

namespace merels::compact {
namespace {

// Combines a range coder and fixed weights into the coder that model.hpp expects.
template <class Range>
struct Coder : Range {
  const std::int8_t* weights;

  [[nodiscard]] int weight(int input) const { return 64 * weights[input]; }
  static void learn(int /*input*/, int /*error*/) {}
};

}  // namespace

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

std::size_t count_marks(const Marks& marks) {
  std::size_t total = 0;
  for (const std::uint64_t row : marks) total += std::popcount(row);
  return total;
}

// A lone zero byte is free to mean "all marked", since the range coder never ends on a zero byte.
Bytes encode_marks(const Weights& weights, const Patch& patch, Marks marks) {
  if (count_marks(marks) == 0) return {};
  if (marks == all_marked(patch)) return {0};
  Coder<RangeEncoder> coder = {{}, weights.data()};
  code_marks(coder, patch, marks);
  return std::move(coder).finish();
}

Marks decode_marks(const Weights& weights, const Patch& patch, ByteSpan bytes) {
  if (bytes.size() == 1 && bytes[0] == 0) return all_marked(patch);
  Marks marks = {};
  Coder<RangeDecoder> coder = {RangeDecoder(bytes), weights.data()};
  if (!bytes.empty()) code_marks(coder, patch, marks);
  return marks;
}

Bytes encode_distances(const Weights& weights, const Patch& patch, const Marks& marks,
                       Distances plies) {
  MERELS_REQUIRE(plies.size() == count_marks(marks));
  if (plies.empty()) return {};
  if (*std::max_element(plies.begin(), plies.end()) > longest_compact_distance) {
    throw Error(Fault::bad_input, "a compact file holds no distance over 4095 plies");
  }
  Coder<RangeEncoder> coder = {{}, weights.data()};
  code_distances(coder, patch, marks, plies);
  return std::move(coder).finish();
}

Distances decode_distances(const Weights& weights, const Patch& patch, const Marks& marks,
                           ByteSpan bytes) {
  Distances plies(count_marks(marks));
  Coder<RangeDecoder> coder = {RangeDecoder(bytes), weights.data()};
  code_distances(coder, patch, marks, plies);
  return plies;
}

// Each patch is preceded by its size, as a sum of bytes that ends with the first below 255. So a
// size of 600 is written 255, 255, 90.
void add_to_block(Bytes& block, ByteSpan patch) {
  block.insert(block.end(), patch.size() / 255, 255);
  block.push_back(static_cast<std::uint8_t>(patch.size() % 255));
  block.insert(block.end(), patch.begin(), patch.end());
}

std::optional<ByteSpan> find_in_block(ByteSpan block, std::uint32_t patch) {
  for (std::size_t at = 0, size = 0; at < block.size();) {
    size += block[at];
    if (block[at++] == 255) continue;
    if (size > block.size() - at) break;
    if (patch-- == 0) return block.subspan(at, size);
    at += std::exchange(size, 0);
  }
  return std::nullopt;
}

}  // namespace merels::compact
