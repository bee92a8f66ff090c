// The three formats in which the full check keeps a score for each slot: one bit for outcomes, and
// one or two bytes for distances. score_scale.hpp says what a score means.
//
// The formats have the same members, and code that reads single scores takes one as a template
// argument.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>

namespace merels::verification {

static_assert(std::endian::native == std::endian::little, "rows of bits are loaded as numbers");

// Scores that take one whole number each.
template <class Number>
struct NumberScores {
  using Word = Number;
  static constexpr int slot_bits = 8 * sizeof(Word);
  static constexpr int slots_per_word = 1;

  static Word at(const Word* words, std::size_t slot) { return words[slot]; }
};

using ByteScores = NumberScores<std::uint8_t>;
using WideScores = NumberScores<std::uint16_t>;

// Scores that take one bit each. at() widens a set bit to 0xFF, the highest score of a byte.
struct BitScores {
  using Word = std::uint8_t;
  static constexpr int slot_bits = 1;
  static constexpr int slots_per_word = 8;

  static Word at(const Word* words, std::size_t slot) {
    return (words[slot / 8] >> slot % 8 & 1) != 0 ? 0xFF : 0;
  }
};

}  // namespace merels::verification
