// The points of all boards, and sets of them.
//
//   7   0--------1--------2     A point is 8 * ring + place. The rings count inwards and the
//   6   |  8-----9----10  |     places clockwise from the top left, so even places are corners.
//   5   |  | 16-17-18  |  |     Point 24 is the centre. A board need not have every point.
//   4   7-15-23 24 19-11--3
//   3   |  | 22-21-20  |  |     A spoke is one place on all three rings, such as 1-9-17.
//   2   | 14----13----12  |
//   1   6--------5--------4     A set of points is a word with a byte for each ring, so a slide
//       a  b  c  d  e  f  g     along a ring rotates the bytes and one along a spoke shifts by 8.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <string_view>

namespace merels {

// A number with a type of its own converts to int, so it can index an array, but an int becomes one
// only explicitly: Point{9}. The index gives symmetries, orbits and matrices such types too.
enum Point : int { no_point = -1 };

// A set of points, with bit p for point p.
using Points = std::uint32_t;

enum Ring : std::uint8_t { outer_ring, middle_ring, inner_ring };

inline constexpr int ring_size = 8;
inline constexpr int ring_point_count = 3 * ring_size;
inline constexpr int most_points = ring_point_count + 1;
inline constexpr Point centre_point{ring_point_count};

inline constexpr Points whole_ring = 0xFF;
inline constexpr Points ring_points = 0xFFFFFF;
inline constexpr Points any_points = 0x1FFFFFF;
inline constexpr Points side_midpoints = 0xAAAAAA;

inline constexpr auto names_of_points =
    std::to_array<std::string_view>({"a7", "d7", "g7", "g4", "g1", "d1", "a1", "a4",  //
                                     "b6", "d6", "f6", "f4", "f2", "d2", "b2", "b4",  //
                                     "c5", "d5", "e5", "e4", "e3", "d3", "c3", "c4", "d4"});

constexpr Points only(Point point) { return Points{1} << point; }
constexpr bool contains(Points points, Point point) { return (points >> point & 1) != 0; }

// The places that `points` have on one ring.
constexpr Points on_ring(Points points, Ring ring) {
  return points >> ring_size * ring & whole_ring;
}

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

// The midpoint of each mill that `stones` form along a ring.
constexpr Points ring_mill_midpoints(Points stones) {
  return stones & clockwise(stones) & anticlockwise(stones) & side_midpoints;
}

// How many mills along a ring pass through `point`: a corner can be in two.
constexpr int ring_mills_through(Points stones, Point point) {
  return count(ring_mill_midpoints(stones) & (only(point) | ring_neighbours(only(point))));
}

}  // namespace merels
