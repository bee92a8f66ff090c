// Three ways to keep a score for each slot: a bit for outcomes, a byte or two for distances.
// The eight slots of an orbit are a *group*.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstring>

#include "db/index/rings.hpp"

namespace merels::verification {

static_assert(std::endian::native == std::endian::little, "groups are loaded as numbers");

// Rows are worked on in chunks of this many bytes, so that no loop has a tail.
inline constexpr int chunk_bytes = 16;

// Does copy_mapped() for slots of `slot_bits` bits. A mirror reverses each group, and quarter
// symmetries rotate its halves: one makes abcd efgh into bcda fghe.
template <int slot_bits, class Reverse>
void map_groups(Symmetry symmetry, const std::uint8_t* __restrict from, std::uint8_t* __restrict to,
                int bytes, const Reverse& reverse) {
  constexpr int half = 4 * slot_bits;
  constexpr std::uint64_t one_half = (std::uint64_t{1} << half) - 1;
  const int shift = slot_bits * ((symmetry < 4 ? symmetry : 3 - symmetry) & 3);
  const std::uint64_t low = (one_half >> shift) * (~std::uint64_t{0} / one_half);
  const auto copy = [&](const auto& prepare) {
    for (int first = 0; first < bytes; first += chunk_bytes) {
      // Both GCC and Clang have this type, on every processor.
      std::uint64_t __attribute__((vector_size(chunk_bytes))) groups = {};
      std::memcpy(&groups, from + first, chunk_bytes);
      groups = prepare(groups);
      groups = (groups >> shift & low) | (groups << (half - shift) & ~low);
      std::memcpy(to + first, &groups, chunk_bytes);
    }
  };
  if (symmetry < 4) return copy([](auto groups) { return groups; });
  copy(reverse);
}

// Exchanges the bits that `mask` selects with those `distance` above them.
template <class Bits>
Bits exchanged(Bits bits, std::uint64_t mask, int distance) {
  const Bits differences = (bits ^ bits >> distance) & mask;
  return bits ^ differences ^ differences << distance;
}

template <class Number>
struct NumberLanes {
  using Word = Number;
  using Group = std::array<Word, image_count>;
  static constexpr int slots_per_word = 1;

  static Word at(const Word* words, std::size_t slot) { return words[slot]; }
  static Word best(Word a, Word b) { return a > b ? a : b; }

  // All ones in the slots whose bit is set.
  static Group spread(std::uint8_t bits) {
    static constexpr auto table = [] {
      std::array<Group, 256> groups = {};
      for (Points set = 0; set < groups.size(); ++set) {
        for (const Image image : Each(set)) groups[set][image] = static_cast<Word>(-1);
      }
      return groups;
    }();
    return table[bits];
  }

  // to[image] = from[map_image(symmetry, image)], for `size` words: a number of whole chunks.
  static void copy_mapped(Symmetry symmetry, const Word* __restrict from, Word* __restrict to,
                          int size) {
    if constexpr (sizeof(Word) == 1) {
      map_groups<8>(symmetry, from, to, size, [](auto groups) {
        return decltype(groups){__builtin_bswap64(groups[0]), __builtin_bswap64(groups[1])};
      });
    } else {
      for (int i = 0; i < size; i += image_count) {
        for (const Symmetry image : all_symmetries)
          to[i + image] = from[i + compose(symmetry, image)];
      }
    }
  }

  // Makes groups of eight words that come from one place in eight rows. Numbers are a group as is.
  static void regroup(Word* /*words*/) {}
};

using ByteLanes = NumberLanes<std::uint8_t>;
using WideLanes = NumberLanes<std::uint16_t>;

// The same, for scores that are all zeros or all ones.
struct BitLanes {
  using Word = std::uint8_t;
  using Group = std::array<Word, 1>;
  static constexpr int slots_per_word = 8;

  static Word at(const Word* words, std::size_t slot) {
    return (words[slot / 8] >> slot % 8 & 1) != 0 ? 0xFF : 0;
  }
  static Word best(Word a, Word b) { return a | b; }
  static Group spread(std::uint8_t bits) { return {bits}; }

  static void copy_mapped(Symmetry symmetry, const Word* __restrict from, Word* __restrict to,
                          int size) {
    map_groups<1>(symmetry, from, to, size, [](auto groups) {
      groups = exchanged(groups, 0x5555555555555555, 1);
      groups = exchanged(groups, 0x3333333333333333, 2);
      return exchanged(groups, 0x0F0F0F0F0F0F0F0F, 4);
    });
  }

  // Transposes 8 x 8 bits, by exchanging the off-diagonal quarters of squares of 2, 4 and 8.
  static void regroup(Word* words) {
    std::uint64_t square = 0;
    std::memcpy(&square, words, sizeof square);
    square = exchanged(square, 0x00AA00AA00AA00AA, 7);
    square = exchanged(square, 0x0000CCCC0000CCCC, 14);
    square = exchanged(square, 0x00000000F0F0F0F0, 28);
    std::memcpy(words, &square, sizeof square);
  }
};

}  // namespace merels::verification
