// Compresses and decompresses the blocks of a table file. docs/internals/format.md specifies them.
// The values are compressed as they lie, since neither another order nor XOR with their neighbours
// makes the blocks smaller.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "db/table/outcome_block.hpp"
#include "system/file.hpp"

struct ZSTD_CCtx_s;
struct ZSTD_DCtx_s;

namespace merels {

using Distances = std::vector<std::uint16_t>;

// What zstd does to a block. With none, outcomes take more room, but far less time. Matches
// shrink the marks of reachable positions to under a third.
enum class Compression : std::uint8_t { huffman, none, huffman_and_matches };

// Holds zstd's working memory, so keep one for each thread.
class BlockEncoder {
 public:
  explicit BlockEncoder(Compression compression = Compression::huffman);

  // Encodes an outcome block, in which slot s is bit s % 8 of byte s / 8. The result is valid until
  // the next call.
  ByteSpan encode_bits(ByteSpan bits, ZeroSuppressor suppressor = suppress_zeros);

  // Encodes a distance block from the low and the high bytes of its numbers. `high` may be empty if
  // all of them are zero.
  ByteSpan encode_numbers(ByteSpan low, ByteSpan high);

 private:
  ByteSpan compress(std::initializer_list<ByteSpan> frames);

  std::unique_ptr<ZSTD_CCtx_s, std::size_t (*)(ZSTD_CCtx_s*)> context_;
  Bytes plain_;
  Bytes compressed_;
};

// Holds zstd's working memory, so keep one for each thread. A malformed block gives nothing.
class BlockDecoder {
 public:
  BlockDecoder();

  // Decodes an outcome block of `size` bytes. If some `slots` are given, the result serves only for
  // their marks, and about three slots in four do not need the largest frame.
  std::optional<OutcomeBlock> decode_outcomes(ByteSpan block, std::size_t size,
                                              std::span<const std::uint32_t> slots = {});

  // Decodes a distance block of at most `most` numbers.
  std::optional<Distances> decode_numbers(ByteSpan block, std::size_t most);

  // Like decode_numbers(), but without a copy, for a block whose numbers are all below 256. The
  // result is valid until the next call, and `most` + 8 bytes may be read from its start.
  std::optional<ByteSpan> decode_bytes(ByteSpan block, std::size_t most);

 private:
  std::optional<ByteSpan> take_frame(ByteSpan& frames, std::size_t most, Bytes& buffer);
  bool take_exactly(ByteSpan& frames, std::size_t size, Bytes& buffer);

  std::unique_ptr<ZSTD_DCtx_s, std::size_t (*)(ZSTD_DCtx_s*)> context_;
  Bytes bytes_;
};

}  // namespace merels
