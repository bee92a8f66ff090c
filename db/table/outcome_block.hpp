// A block of an outcome table as zstd leaves it: in the three parts of zero_suppression.hpp.
//
// A slot's mark can be read from those parts, by counting the flags before it:
//
//     kinds   is its word inverted, or mixed?    the n-th mixed word has the n-th mask
//     masks   is its byte stored?                the n-th flag of all masks has the n-th byte
//     bytes   its bit
//
// That takes less than half the time and memory of restoring the whole block.
#pragma once

#include <cstdint>
#include <vector>

#include "db/table/zero_suppression.hpp"
#include "game/board.hpp"

namespace merels {

// A list of up to 2^16 bits that tells at once how many of them are set before a given one.
class RankedBits {
 public:
  RankedBits() = default;

  // In each byte, only the bits in the mask `flags` count.
  explicit RankedBits(ByteSpan bytes, std::uint8_t flags = 0xFF);

  [[nodiscard]] bool has(std::size_t bit) const { return (words_[bit / 64] >> bit % 64 & 1) != 0; }

  // `bit` may be the one after the last.
  [[nodiscard]] std::size_t rank(std::size_t bit) const {
    const std::uint64_t below = (std::uint64_t{1} << bit % 64) - 1;
    return ranks_[bit / 64] + count_bits(words_[bit / 64] & flags_ & below);
  }

  [[nodiscard]] std::size_t total() const { return total_; }
  [[nodiscard]] ByteSpan bytes() const;
  [[nodiscard]] std::size_t bytes_held() const { return words_.size() * 10; }

 private:
  std::vector<std::uint64_t> words_;
  std::vector<std::uint16_t> ranks_;  // of the first bit of each word
  std::uint64_t flags_ = 0;
  std::size_t total_ = 0;
};

struct OutcomeBlock {
  RankedBits kinds = {};
  RankedBits masks = {};
  Bytes bytes = {};      // with a spare word at the end, as restore_zeros() requires
  std::size_t size = 0;  // in bytes, once it is restored

  // These take a slot within the block, and give its bit in `kinds` and in `masks`.
  static std::size_t inverted_flag(std::size_t slot) { return slot / 256 * 8 + slot / 64 % 4; }
  static std::size_t mixed_flag(std::size_t slot) { return inverted_flag(slot) + words_per_group; }
  [[nodiscard]] std::size_t stored_flag(std::size_t slot) const {
    return 8 * kinds.rank(mixed_flag(slot)) + slot / 8 % 8;
  }

  [[nodiscard]] bool marked(std::size_t slot) const {
    const bool inverted = kinds.has(inverted_flag(slot));
    if (!kinds.has(mixed_flag(slot))) return inverted;
    const std::size_t flag = stored_flag(slot);
    if (!masks.has(flag)) return inverted;
    return ((bytes[masks.rank(flag)] >> slot % 8 & 1) != 0) != inverted;
  }

  // Up to `most` bytes of the whole block, from the byte `first`, which must begin a group.
  [[nodiscard]] Bytes restored(std::size_t first = 0, std::size_t most = SIZE_MAX) const;

  [[nodiscard]] std::size_t bytes_held() const {
    return kinds.bytes_held() + masks.bytes_held() + bytes.size();
  }
};

}  // namespace merels
