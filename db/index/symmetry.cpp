#include "db/index/symmetry.hpp"

#include <algorithm>

namespace merels {
namespace {

// Counts the arrangements that a symmetry leaves unchanged. In those, each cycle of points under
// the symmetry is all of one colour or all empty. ways[a][b] counts the ways to put a and b stones
// on the cycles seen so far.
std::uint64_t arrangements_fixed_by(const Board& board, int symmetry, int mine, int theirs) {
  std::array<std::array<std::uint64_t, most_stones + 1>, most_stones + 1> ways = {{{1}}};
  for (Points left = board.points(); left != 0;) {
    int length = 0;
    for (Points point = only(*Each(left)); (left & point) != 0;
         point = image_of(board, symmetry, point)) {
      left ^= point;
      ++length;
    }
    for (int a = mine; a >= 0; --a) {
      for (int b = theirs; b >= 0; --b) {
        if (a >= length) ways[a][b] += ways[a - length][b];
        if (b >= length) ways[a][b] += ways[a][b - length];
      }
    }
  }
  return ways[mine][theirs];
}

// The output function of SplitMix64. Each operation can be undone, so no two numbers collide.
std::uint64_t scrambled(std::uint64_t bits) {
  bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9;
  bits = (bits ^ bits >> 27) * 0x94D049BB133111EB;
  return bits ^ bits >> 31;
}

}  // namespace

// By Burnside's lemma, the number of classes is the average, over the symmetries, of the number of
// arrangements that each leaves unchanged.
std::uint64_t class_count(const Board& board, const Subspace& subspace) {
  std::uint64_t fixed = 0;
  for (int symmetry = 0; symmetry < board.symmetry_count(); ++symmetry) {
    fixed += arrangements_fixed_by(board, symmetry, subspace.mover_board, subspace.other_board);
  }
  return fixed / board.symmetry_count();
}

// These are the fields, each with its width in bits:
//
//     | centre 2 | pending captures 6 | mover's hand 4 | other hand 4 |
//     | mover's stones on the rings 24 | other stones on the rings 24 |
std::uint64_t class_bits(const Board& board, const Position& position) {
  const Colour mover = position.turn;
  const Colour other = opponent(mover);
  const Stones sides = {position.stones[mover], position.stones[other]};
  const std::uint64_t stones =
      std::uint64_t{sides[0] & ring_points} << ring_point_count | (sides[1] & ring_points);
  std::uint64_t least = stones;
  for (int symmetry = 1; symmetry < board.symmetry_count(); ++symmetry) {
    least = std::min(least, image_of_both(board, symmetry, stones));
  }
  const std::uint64_t counts = centre_of(sides) << 14 | position.pending_captures << 8 |
                               position.hands[mover] << 4 | position.hands[other];
  return counts << 2 * ring_point_count | least;
}

Position position_of_class(std::uint64_t bits) {
  const auto field = [bits](int shift, int width) {
    return static_cast<Points>(bits >> shift) & ((Points{1} << width) - 1);
  };
  const auto stones = [&](int shift, Points centre) {
    return field(shift, ring_point_count) | (field(62, 2) == centre ? only(centre_point) : 0);
  };
  return {.stones = {stones(ring_point_count, 1), stones(0, 2)},
          .hands = {static_cast<int>(field(52, 4)), static_cast<int>(field(48, 4))},
          .pending_captures = static_cast<int>(field(56, 6))};
}

std::uint64_t symmetry_key(const Board& board, const Position& position) {
  return scrambled(class_bits(board, position));
}

}  // namespace merels
