#include "db/table/block_codec.hpp"

#define ZSTD_STATIC_LINKING_ONLY
#include <zstd.h>

#include <algorithm>
#include <new>

#include "system/error.hpp"

namespace merels {
namespace {

constexpr std::size_t word_size = group_size / words_per_group;

constexpr std::size_t groups_in(std::size_t size) { return (size + group_size - 1) / group_size; }

}  // namespace

BlockEncoder::BlockEncoder(Compression compression) : context_(ZSTD_createCCtx(), ZSTD_freeCCtx) {
  if (!context_) throw std::bad_alloc();
  const auto set = [&](ZSTD_cParameter parameter, int value) {
    return ZSTD_isError(ZSTD_CCtx_setParameter(context_.get(), parameter, value)) == 0;
  };
  if (compression == Compression::huffman_and_matches) {
    set(ZSTD_c_compressionLevel, 1);
    return;
  }
  // For values, searching for matches takes twice as long and saves only a twentieth of the size.
  // zstd may refuse the experimental switch for Huffman coding alone, and level 1 is then used.
  // At negative levels, zstd leaves out the Huffman coding unless it is asked for.
  const bool no_matches = compression == Compression::none || set(ZSTD_c_literalCompressionMode, 1);
  set(ZSTD_c_compressionLevel, no_matches ? -100000 : 1);
  set(ZSTD_c_hashLog, ZSTD_HASHLOG_MIN);
}

ByteSpan BlockEncoder::encode_bits(ByteSpan bits, ZeroSuppressor suppressor) {
  const std::size_t groups = groups_in(bits.size());
  Bytes padded;
  if (bits.size() % group_size != 0) {
    padded.assign(bits.begin(), bits.end());
    padded.resize(groups * group_size);
    bits = padded;
  }
  const std::size_t masks_end = groups * (1 + words_per_group) + word_size;
  plain_.resize(masks_end + bits.size() + word_size);
  const SuppressionOutput start = {plain_.data(), &plain_[groups], &plain_[masks_end]};
  const SuppressionOutput end = suppressor(bits, start);
  return compress({{start.kinds, end.kinds}, {start.masks, end.masks}, {start.bytes, end.bytes}});
}

ByteSpan BlockEncoder::encode_numbers(ByteSpan low, ByteSpan high) {
  if (low.empty()) return {};
  const bool wide = std::any_of(high.begin(), high.end(), [](auto byte) { return byte != 0; });
  plain_.assign(1, wide ? 2 : 1);
  plain_.insert(plain_.end(), low.begin(), low.end());
  if (wide) plain_.insert(plain_.end(), high.begin(), high.end());
  return compress({plain_});
}

ByteSpan BlockEncoder::compress(std::initializer_list<ByteSpan> frames) {
  std::size_t end = 0;
  for (const ByteSpan plain : frames) {
    if (plain.empty()) continue;
    compressed_.resize(std::max(compressed_.size(), end + ZSTD_compressBound(plain.size())));
    const std::size_t size = ZSTD_compress2(context_.get(), &compressed_[end],
                                            compressed_.size() - end, plain.data(), plain.size());
    if (ZSTD_isError(size) != 0) {
      throw Error(Fault::system, std::string("cannot compress: ") + ZSTD_getErrorName(size));
    }
    end += size;
  }
  return ByteSpan(compressed_).first(end);
}

BlockDecoder::BlockDecoder() : context_(ZSTD_createDCtx(), ZSTD_freeDCtx) {
  if (!context_) throw std::bad_alloc();
}

std::optional<OutcomeBlock> BlockDecoder::decode_outcomes(ByteSpan block, std::size_t size,
                                                          std::span<const std::uint32_t> slots) {
  OutcomeBlock parts = {.size = size};
  const auto is_mixed = [&](std::size_t slot) {
    return parts.kinds.has(OutcomeBlock::mixed_flag(slot));
  };
  const auto is_stored = [&](std::size_t slot) {
    return is_mixed(slot) && parts.masks.has(parts.stored_flag(slot));
  };
  if (!take_exactly(block, groups_in(size), bytes_)) return std::nullopt;
  parts.kinds = RankedBits({bytes_.data(), groups_in(size)}, mixed_flags);
  if (!slots.empty() && std::ranges::none_of(slots, is_mixed)) return parts;

  if (!take_exactly(block, parts.kinds.total(), bytes_)) return std::nullopt;
  parts.masks = RankedBits({bytes_.data(), parts.kinds.total()});
  if (!slots.empty() && std::ranges::none_of(slots, is_stored)) return parts;

  parts.bytes.resize(parts.masks.total() + word_size);
  if (!take_exactly(block, parts.masks.total(), parts.bytes) || !block.empty()) return std::nullopt;
  return parts;
}

std::optional<Distances> BlockDecoder::decode_numbers(ByteSpan block, std::size_t most) {
  if (block.empty()) return Distances();
  const std::optional<ByteSpan> plain = take_frame(block, 1 + 2 * most, bytes_);
  if (!plain || plain->empty() || !block.empty()) return std::nullopt;
  const std::size_t width = plain->front();
  const ByteSpan bytes = plain->subspan(1);
  if ((width != 1 && width != 2) || bytes.size() % width != 0 || bytes.size() / width > most) {
    return std::nullopt;
  }
  const ByteSpan low = bytes.first(bytes.size() / width);
  const ByteSpan high = bytes.subspan(low.size());
  Distances numbers(low.begin(), low.end());
  for (std::size_t i = 0; i < high.size(); ++i) numbers[i] |= high[i] << 8;
  return numbers;
}

std::optional<ByteSpan> BlockDecoder::decode_bytes(ByteSpan block, std::size_t most) {
  if (block.empty()) {
    bytes_.resize(std::max(bytes_.size(), most + word_size));
    return ByteSpan(bytes_).first(0);
  }
  const std::optional<ByteSpan> plain = take_frame(block, 1 + most, bytes_);
  if (!plain || plain->empty() || plain->front() != 1 || !block.empty()) return std::nullopt;
  return plain->subspan(1);
}

// Decompresses the first of `frames` into `buffer`, and removes it from `frames`. The buffer gets a
// spare word at the end, as restore_zeros() requires.
std::optional<ByteSpan> BlockDecoder::take_frame(ByteSpan& frames, std::size_t most,
                                                 Bytes& buffer) {
  const std::size_t compressed = ZSTD_findFrameCompressedSize(frames.data(), frames.size());
  if (ZSTD_isError(compressed) != 0 || compressed > frames.size()) return std::nullopt;
  buffer.resize(std::max(buffer.size(), most + word_size));
  const std::size_t size =
      ZSTD_decompressDCtx(context_.get(), buffer.data(), most, frames.data(), compressed);
  if (ZSTD_isError(size) != 0) return std::nullopt;
  frames = frames.subspan(compressed);
  return ByteSpan(buffer).first(size);
}

// Like take_frame(), but requires exactly `size` bytes. A part of size 0 has no frame.
bool BlockDecoder::take_exactly(ByteSpan& frames, std::size_t size, Bytes& buffer) {
  if (size == 0) return true;
  const std::optional<ByteSpan> plain = take_frame(frames, size, buffer);
  return plain && plain->size() == size;
}

}  // namespace merels
