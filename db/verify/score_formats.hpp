// The three formats in which the full check keeps a score for each slot: one bit for outcomes, and
// one or two bytes for distances. recomputation.hpp says what a score means.
//
// The formats have the same members, and the rest of the check takes one as a template argument.
// A *group* is the scores of the eight images of one orbit, which are adjacent in a row.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstring>

#include "db/index/rings.hpp"

namespace merels::verification {

static_assert(std::endian::native == std::endian::little, "groups are loaded as numbers");

// Rows are worked on in chunks of this many bytes, so that no loop has a remainder.
// This is the width of the vector registers that every supported processor has (SSE2 and NEON).
inline constexpr int chunk_bytes = 16;

// Implements copy_mapped() for slots of `slot_bits` bits. A reflection reverses each group, and a
// rotation rotates both of its halves. For example, symmetry 1 changes abcd efgh into bcda fghe.
template <int slot_bits, class Reverse>
void map_groups(Symmetry symmetry, const std::uint8_t* __restrict from, std::uint8_t* __restrict to,
                int bytes, const Reverse& reverse) {
  constexpr int half = 4 * slot_bits;
  constexpr std::uint64_t one_half = (std::uint64_t{1} << half) - 1;
  const int shift = slot_bits * ((symmetry < 4 ? symmetry : 3 - symmetry) & 3);
  // The division gives a 1 at the bottom of every half, so `low` repeats one mask in each half.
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

// Scores that take one whole number each.
template <class Number>
struct NumberScores {
  using Word = Number;
  using Group = std::array<Word, image_count>;
  static constexpr int slots_per_word = 1;

  static Word at(const Word* words, std::size_t slot) { return words[slot]; }
  static Word best(Word a, Word b) { return a > b ? a : b; }

  // Returns a group with all ones in the slots whose bit is set, and zeros in the others.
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

  // Sets to[image] = from[map_image(symmetry, image)]. `size`, in words, must be whole chunks.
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

  // Finishes a transposition: rearranges eight words, one from each of eight rows, into groups.
  // Eight numbers already form a group, so there is nothing to do.
  static void regroup(Word* /*words*/) {}
};

using ByteScores = NumberScores<std::uint8_t>;
using WideScores = NumberScores<std::uint16_t>;

// Scores that take one bit each. at() widens a set bit to 0xFF, the highest score of a byte.
struct BitScores {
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

  // Transposes 8 x 8 bits, by exchanging the off-diagonal quarters of squares of size 2, 4, 8.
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
