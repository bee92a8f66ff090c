// What is inside a block. docs/format.md specifies it.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "db/system/file.hpp"
#include "db/table/zero_suppression.hpp"

struct ZSTD_CCtx_s;
struct ZSTD_DCtx_s;

namespace merels {

using Distances = std::vector<std::uint16_t>;

// Holds zstd's working memory, so keep one for each thread.
class BlockEncoder {
 public:
  BlockEncoder();

  // Slot s is bit s % 8 of byte s / 8. The result lasts until the next call.
  ByteSpan encode_bits(ByteSpan bits, ZeroSuppressor suppressor = suppress_zeros);

  // The low and the high bytes of some numbers; `high` may be empty if all are zero.
  ByteSpan encode_numbers(ByteSpan low, ByteSpan high);

 private:
  ByteSpan compress(std::initializer_list<ByteSpan> frames);

  std::unique_ptr<ZSTD_CCtx_s, std::size_t (*)(ZSTD_CCtx_s*)> context_;
  Bytes plain_;
  Bytes compressed_;
};

// Holds zstd's working memory, so keep one for each thread. Gives nothing for a malformed block.
class BlockDecoder {
 public:
  BlockDecoder();

  // `size` is that of the result, in bytes.
  std::optional<Bytes> decode_bits(ByteSpan block, std::size_t size);

  // One of those bits. For three slots in four, this need not touch the largest frame.
  std::optional<bool> decode_bit(ByteSpan block, std::size_t size, std::size_t slot);

  std::optional<Distances> decode_numbers(ByteSpan block, std::size_t most);

 private:
  std::optional<ByteSpan> take_frame(ByteSpan& frames, std::size_t most, Bytes& buffer);
  bool take_exactly(ByteSpan& frames, std::size_t size, Bytes& buffer);

  std::unique_ptr<ZSTD_DCtx_s, std::size_t (*)(ZSTD_DCtx_s*)> context_;
  Bytes kinds_;
  Bytes masks_;
  Bytes bytes_;
};

}  // namespace merels
