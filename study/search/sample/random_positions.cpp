#include "study/search/sample/random_positions.hpp"

#include "system/require.hpp"

namespace merels {

Position RandomPositions::next(const Subspace& subspace, Colour turn) {
  Position position = {.turn = turn};
  position.stones[turn] = choose(subspace.mover_board, all_points);
  position.stones[opponent(turn)] = choose(subspace.other_board, position.empty());
  position.hands[turn] = subspace.mover_hand;
  position.hands[opponent(turn)] = subspace.other_hand;
  return position;
}

Points RandomPositions::choose(int stones, Points among) {
  MERELS_REQUIRE(stones <= count(among));
  Points chosen = 0;
  while (count(chosen) < stones) chosen |= only(static_cast<Point>(below(point_count))) & among;
  return chosen;
}

}  // namespace merels
