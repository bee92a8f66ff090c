// The 24 points, their lines and their mills.
//
//   7   0--------1--------2     A point is 8 * ring + place. The rings count inwards and the
//   6   |  8-----9----10  |     places clockwise from the top left, so even places are corners.
//   5   |  | 16-17-18  |  |
//   4   7-15-23    19-11--3     A spoke is one place on all three rings, such as 1-9-17. The odd
//   3   |  | 22-21-20  |  |     places have spokes; on a board with diagonals, all do.
//   2   | 14----13----12  |
//   1   6--------5--------4     A set of points is a word with a byte for each ring, so a slide
//       a  b  c  d  e  f  g     along a ring rotates the bytes and one along a spoke shifts by 8.
#pragma once

#include <bit>
#include <cstdint>

namespace merels {

// A number with a type of its own converts to int, so it can index an array, but an int becomes one
// only explicitly: Point{9}. The index gives symmetries, orbits and matrices such types too.
enum Point : int { no_point = -1 };

// A set of points, with bit p for point p.
using Points = std::uint32_t;

inline constexpr int point_count = 24;
inline constexpr int ring_size = 8;
inline constexpr Points all_points = 0xFFFFFF;
inline constexpr Points side_midpoints = 0xAAAAAA;

constexpr Points only(Point point) { return Points{1} << point; }
constexpr bool contains(Points points, Point point) { return (points >> point & 1) != 0; }

// Gives each byte the number of its set bits, by adding pairs of bits and then nibbles.
template <class Word>
constexpr Word count_in_bytes(Word bits) {
  constexpr Word every_byte = static_cast<Word>(-1) / 0xFF;
  bits -= bits >> 1 & 0x55 * every_byte;
  bits = (bits & 0x33 * every_byte) + (bits >> 2 & 0x33 * every_byte);
  return (bits + (bits >> 4)) & 0x0F * every_byte;
}

// The product gathers the sum in its top byte.
template <class Word>
constexpr int sum_of_bytes(Word bytes) {
  return static_cast<int>(bytes * (static_cast<Word>(-1) / 0xFF) >> 8 * (sizeof(Word) - 1));
}

// Compilers make one instruction of this where the build allows it, and elsewhere GCC would make a
// function call of std::popcount.
template <class Word>
constexpr int count_bits(Word bits) {
  return sum_of_bytes(count_in_bytes(bits));
}

constexpr int count(Points points) { return count_bits(points); }

// Iterates over the members of a set of bits, lowest first.
template <class Member>
class Members {
 public:
  constexpr explicit Members(std::uint32_t set) : rest_(set) {}

  [[nodiscard]] constexpr Members begin() const { return *this; }
  [[nodiscard]] static constexpr Members end() { return Members(0); }
  constexpr Member operator*() const { return Member{std::countr_zero(rest_)}; }
  constexpr void operator++() { rest_ &= rest_ - 1; }  // This clears the lowest set bit.
  constexpr bool operator==(const Members&) const = default;

 private:
  std::uint32_t rest_;
};

// For loops over a set of points: `for (Point point : Each(stones))`.
using Each = Members<Point>;

// Moves each point one place along its ring: {0, 7} becomes {1, 0}.
constexpr Points clockwise(Points points) {
  return (points << 1 & 0xFEFEFE) | (points >> 7 & 0x010101);
}

constexpr Points anticlockwise(Points points) {
  return (points >> 1 & 0x7F7F7F) | (points << 7 & 0x808080);
}

constexpr Points ring_neighbours(Points points) {
  return clockwise(points) | anticlockwise(points);
}

// The middle point of each mill that `stones` form along a ring.
constexpr Points ring_mill_centres(Points stones) {
  return stones & clockwise(stones) & anticlockwise(stones) & side_midpoints;
}

// How many mills along a ring pass through `point`: a corner can be in two.
constexpr int ring_mills_through(Points stones, Point point) {
  return count(ring_mill_centres(stones) & (only(point) | ring_neighbours(only(point))));
}

// The lines of the board, which differ between rule sets only in the diagonals.
class Board {
 public:
  constexpr explicit Board(bool diagonals) : spokes_(diagonals ? all_points : side_midpoints) {}

  // The points that lie on a spoke.
  [[nodiscard]] constexpr Points spokes() const { return spokes_; }

  [[nodiscard]] constexpr Points neighbours(Points points) const {
    return ring_neighbours(points) | ((points << ring_size | points >> ring_size) & spokes_);
  }

  // How many ways there are to slide one of `stones` to one of the `empty` points.
  [[nodiscard]] constexpr int slides(Points stones, Points empty) const {
    return sum_of_bytes(count_in_bytes(clockwise(stones) & empty) +
                        count_in_bytes(anticlockwise(stones) & empty) +
                        count_in_bytes(stones << ring_size & empty & spokes_) +
                        count_in_bytes(stones >> ring_size & empty & spokes_));
  }

  // Those of one side's stones that stand in a mill.
  [[nodiscard]] constexpr Points in_mills(Points stones) const {
    const Points centres = ring_mill_centres(stones);
    return centres | ring_neighbours(centres) | in_spoke_mills(stones);
  }

  [[nodiscard]] constexpr int mills_through(Points stones, Point point) const {
    return ring_mills_through(stones, point) + (contains(in_spoke_mills(stones), point) ? 1 : 0);
  }

 private:
  // The bytes of the three rings are ANDed, and the product copies the result back to each ring.
  [[nodiscard]] constexpr Points in_spoke_mills(Points stones) const {
    return (stones & stones >> ring_size & stones >> 2 * ring_size & spokes_) * 0x010101;
  }

  Points spokes_;
};

}  // namespace merels
