#include "study/search/sample/random_positions.hpp"

#include "system/require.hpp"

namespace merels {

Position RandomPositions::next(const Subspace& subspace, Colour turn) {
  Position position = {.turn = turn};
  position.stones[turn] = choose(subspace.mover_board, points_);
  position.stones[opponent(turn)] = choose(subspace.other_board, points_ & ~position.occupied());
  position.hands[turn] = subspace.mover_hand;
  position.hands[opponent(turn)] = subspace.other_hand;
  return position;
}

Points RandomPositions::choose(int stones, Points among) {
  MERELS_REQUIRE(stones <= count(among));
  Points chosen = 0;
  const int span = std::bit_width(points_);
  while (count(chosen) < stones) chosen |= only(static_cast<Point>(below(span))) & among;
  return chosen;
}

}  // namespace merels
