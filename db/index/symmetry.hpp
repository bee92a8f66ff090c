// A board's symmetries: the square's eight and, on some boards, each of those with the outermost
// and the inner ring exchanged.
#pragma once

#include <cstdint>

#include "db/index/rings.hpp"
#include "db/index/subspace.hpp"

namespace merels {

inline constexpr int most_symmetries = 2 * image_count;

// Applies a symmetry to the rings of two sets of points at once, of which one is shifted by
// ring_point_count. It does what mapped() does, but to all rings together, as each is a byte.
// Symmetries 0 to 7 are those of the square. 8 to 15 are the same, followed by the exchange.
constexpr std::uint64_t image_of_both(const Board& board, int symmetry, std::uint64_t bits) {
  const auto in_each_ring = [](std::uint64_t places) { return places * 0x010101'010101; };
  const auto exchange = [&](std::uint64_t mask, int shift) {
    const std::uint64_t differing = (bits ^ bits >> shift) & mask;
    bits ^= differing | differing << shift;
  };
  if ((symmetry & 4) != 0) {
    for (int place = 1; place < 4; ++place)
      exchange(in_each_ring(1U << place), ring_size - 2 * place);
  }
  if (symmetry >= image_count) {
    const int start = ring_size * board.exchanged_ring();
    exchange(std::uint64_t{0x0000FF'0000FF} << start, ring_size * inner_ring - start);
  }
  const int places = 2 * (symmetry & 3);
  const std::uint64_t wrapped = in_each_ring((1U << places) - 1);
  return (bits << places & (wrapped ^ in_each_ring(0xFF))) |
         (bits >> (ring_size - places) & wrapped);
}

constexpr Points image_of(const Board& board, int symmetry, Points points) {
  return static_cast<Points>(image_of_both(board, symmetry, points & ring_points)) |
         (points & only(centre_point));
}

constexpr Stones image_of(const Board& board, int symmetry, Stones stones) {
  return {image_of(board, symmetry, stones[0]), image_of(board, symmetry, stones[1])};
}

// Counts the positions of a subspace, taking those that are images of each other as one.
std::uint64_t class_count(const Board& board, const Subspace& subspace);

// Two positions on one board have the same key exactly if they differ only by a symmetry, the
// colours and the no-progress count. Users store these keys, so they must never change;
// docs/sample.md defines them.
std::uint64_t symmetry_key(const Board& board, const Position& position);

// The key before it is scrambled, and a position with White to move that has those bits.
std::uint64_t class_bits(const Board& board, const Position& position);
Position position_of_class(std::uint64_t bits);

}  // namespace merels
