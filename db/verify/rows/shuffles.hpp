// The tables with which the row kernels rearrange the scores within a group. A shuffle is a vector
// instruction that sets each of 16 bytes to the one that its index names: out[i] = in[index[i]].
#pragma once

#include <array>
#include <cstdint>

#include "db/index/rings.hpp"

namespace merels::verification {

using SixteenBytes = std::array<std::uint8_t, 16>;

// For each symmetry, the indices that set score i of each group to score compose(symmetry, i). A
// score has `size` bytes. For example, symmetry 1 changes abcd efgh into bcda fghe.
template <int size>
alignas(16) inline constexpr auto mapped_bytes = [] {
  std::array<SixteenBytes, image_count> table = {};
  for (const Symmetry symmetry : all_symmetries) {
    for (int byte = 0; byte < 16; ++byte) {
      table[symmetry][byte] = map_image(symmetry, byte / size) * size + byte % size;
    }
  }
  return table;
}();

// The same for a group of eight bits. Here the table is the shuffle's input, and the group's low
// (0) or high (1) four bits are the index. The two results together make the mapped group.
template <int half>
alignas(16) inline constexpr auto mapped_nibbles = [] {
  std::array<SixteenBytes, image_count> table = {};
  for (const Symmetry symmetry : all_symmetries) {
    for (int nibble = 0; nibble < 16; ++nibble) {
      for (const Symmetry image : all_symmetries) {
        table[symmetry][nibble] |= (nibble << 4 * half >> compose(symmetry, image) & 1) << image;
      }
    }
  }
  return table;
}();

// Says how to spread the next scores of a list to the marked slots of a group. The index 0x80 gives
// a zero. For the marks 0b00010010, and scores of one byte:
//
//     list  a b c d e f g h      sources  80 0 80 80 1 80 80 80      group  0 a 0 0 b 0 0 0
struct Expansion {
  SixteenBytes sources = {};
  std::uint8_t bytes_taken = 0;
};

template <int size>
inline constexpr auto expansions = [] {
  std::array<Expansion, 256> table = {};
  for (int marks = 0; marks < 256; ++marks) {
    for (int byte = 0; byte < image_count * size; ++byte) {
      const bool marked = (marks >> byte / size & 1) != 0;
      table[marks].sources[byte] = marked ? table[marks].bytes_taken++ : 0x80;
    }
  }
  return table;
}();

}  // namespace merels::verification
