#include "game/evaluation.hpp"

#include "game/threats.hpp"

namespace merels {
namespace {

// What one side's advantages are worth in Evaluation::length.
struct LengthWeights {
  int stone = 0;      // on the board or in hand
  int slide = 0;      // a way to slide a stone
  int open_mill = 0;  // an empty point that would complete a mill
  int stone_in_mill = 0;
  int free_stone = 0;  // a stone with an empty neighbour
  int can_close = 0;   // counted once, if the side can close a mill with its next move
};

// The weights were fitted by gradient descent to 8,000 decided positions of the standard game, to
// minimise the plies that a search of three plies gives away against dtw. bench_ties measures that
// loss on other positions.
constexpr LengthWeights mover_weights = {15, 6, 12, 7, 12, 21};
constexpr LengthWeights other_weights = {21, 6, 9, 4, 6, 12};

int length_score(const Rules& rules, const Position& position, Colour side,
                 const LengthWeights& weights) {
  const Board& board = rules.board();
  const Points stones = position.stones[side];
  const Points empty = empty_points(rules, position);
  const Points open = board.mill_points(stones) & empty;
  return weights.stone * position.stones_left(side) + weights.slide * board.slides(stones, empty) +
         weights.open_mill * count(open) + weights.stone_in_mill * count(board.in_mills(stones)) +
         weights.free_stone * count(stones & board.neighbours(empty)) +
         (closing_points(rules, position, side) != 0 ? weights.can_close : 0);
}

}  // namespace

int evaluate(const Rules& rules, const Position& position, Evaluation evaluation) {
  const Colour mover = position.turn;
  const Colour other = opponent(mover);
  if (evaluation == Evaluation::length) {
    return length_score(rules, position, mover, mover_weights) -
           length_score(rules, position, other, other_weights);
  }
  const int stones = stone_score * (position.stones_left(mover) - position.stones_left(other));
  if (evaluation == Evaluation::stones) return stones;
  const Board& board = rules.board();
  const Points empty = empty_points(rules, position);
  return stones + board.slides(position.stones[mover], empty) -
         board.slides(position.stones[other], empty);
}

}  // namespace merels
