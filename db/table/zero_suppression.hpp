// Over half of all words of an outcome table are all zeros or all ones, and so are half the bytes
// of the others. Sifting those out leaves zstd a third as much to do, in three parts that pack best
// apart:
//
//     word                      inverted  mixed   mask        bytes
//     00 00 00 00 00 00 00 00   0         0
//     FF FF FF FF FF FF FF FF   1         0
//     00 24 00 00 81 00 00 00   0         1       0b00010010  24 81
//     FF FF FF FE FF FF FF FF   1         1       0b00001000  01
//                               \_______/
//                                 kinds: a byte for these four words, 0b1100'1010
#pragma once

#include "db/system/file.hpp"

namespace merels {

inline constexpr std::size_t words_per_group = 4;
inline constexpr std::size_t group_size = words_per_group * 8;

// Of a byte of kinds, the bits that say "mixed".
inline constexpr std::uint8_t mixed_flags = 0xF0;

// Where each part goes on. Vector code may use a word more than it keeps.
struct SuppressionOutput {
  std::uint8_t* kinds = nullptr;
  std::uint8_t* masks = nullptr;
  std::uint8_t* bytes = nullptr;
};

// Takes whole groups, and inverts the words that have over 32 bits set. The solver has a faster
// one.
using ZeroSuppressor = SuppressionOutput (*)(ByteSpan groups, SuppressionOutput output);
SuppressionOutput suppress_zeros(ByteSpan groups, SuppressionOutput output);

// The inverse. The parts must fit together, with a word to spare after `bytes`.
Bytes restore_zeros(ByteSpan kinds, ByteSpan masks, const std::uint8_t* bytes);

// How many bits of `flags` are set in all of `bytes`.
std::size_t count_flags(ByteSpan bytes, std::uint8_t flags = 0xFF);

}  // namespace merels
