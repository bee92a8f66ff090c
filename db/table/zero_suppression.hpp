// Zero-word suppression, the first stage in compressing an outcome block.
//
// Over half of the 64-bit words of an outcome table are all zeros or all ones, and so are half of
// the bytes in the other, *mixed* words. Leaving those out gives zstd a third as much to do. What
// remains has three parts (kinds, masks and bytes), which compress best separately:
//
//     word                      inverted  mixed   mask        bytes
//     00 00 00 00 00 00 00 00   0         0
//     FF FF FF FF FF FF FF FF   1         0
//     00 24 00 00 81 00 00 00   0         1       0b00010010  24 81
//     FF FF FF FE FF FF FF FF   1         1       0b00001000  01
//                               \_______/
//                                 kinds: a byte for these four words, 0b1100'1010
#pragma once

#include "system/file.hpp"

namespace merels {

inline constexpr std::size_t words_per_group = 4;
inline constexpr std::size_t group_size = words_per_group * 8;

// The bits of a byte of kinds that say which words are mixed.
inline constexpr std::uint8_t mixed_flags = 0xF0;

// Where the next byte of each part is to be written. Up to a word more may be written than is kept.
struct SuppressionOutput {
  std::uint8_t* kinds = nullptr;
  std::uint8_t* masks = nullptr;
  std::uint8_t* bytes = nullptr;
};

// Splits whole groups into the three parts, and returns the advanced pointers. A word is inverted
// first if over 32 of its bits are set. The solver has a faster version with vector instructions.
using ZeroSuppressor = SuppressionOutput (*)(ByteSpan groups, SuppressionOutput output);
SuppressionOutput suppress_zeros(ByteSpan groups, SuppressionOutput output);

// The inverse of suppress_zeros(). The sizes of the parts must agree, and one more word must be
// readable after the end of `bytes`.
Bytes restore_zeros(ByteSpan kinds, ByteSpan masks, const std::uint8_t* bytes);

}  // namespace merels
