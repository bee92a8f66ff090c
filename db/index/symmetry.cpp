#include "db/index/symmetry.hpp"

#include <algorithm>

namespace merels {
namespace {

// Counts the arrangements that a symmetry leaves unchanged. In those, each cycle of points under
// the symmetry is all of one colour or all empty. ways[a][b] counts the ways to put a and b stones
// on the cycles seen so far.
std::uint64_t arrangements_fixed_by(int symmetry, int mine, int theirs) {
  std::array<std::array<std::uint64_t, most_stones + 1>, most_stones + 1> ways = {{{1}}};
  for (Points left = all_points; left != 0;) {
    int length = 0;
    for (Points point = only(*Each(left)); (left & point) != 0; point = image_of(symmetry, point)) {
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
std::uint64_t class_count(const Subspace& subspace) {
  std::uint64_t fixed = 0;
  for (int symmetry = 0; symmetry < board_symmetry_count; ++symmetry) {
    fixed += arrangements_fixed_by(symmetry, subspace.mover_board, subspace.other_board);
  }
  return fixed / board_symmetry_count;
}

// Before it is scrambled, the key has these fields, each with its width in bits:
//
//     | pending captures 8 | mover's hand 4 | other hand 4 | mover's stones 24 | other stones 24 |
std::uint64_t symmetry_key(const Position& position) {
  const Colour mover = position.turn;
  const Colour other = opponent(mover);
  const std::uint64_t stones =
      std::uint64_t{position.stones[mover]} << point_count | position.stones[other];
  std::uint64_t least = stones;
  for (int symmetry = 1; symmetry < board_symmetry_count; ++symmetry) {
    least = std::min(least, image_of_both(symmetry, stones));
  }
  const std::uint64_t counts =
      position.pending_captures << 8 | position.hands[mover] << 4 | position.hands[other];
  return scrambled(counts << 2 * point_count | least);
}

}  // namespace merels
