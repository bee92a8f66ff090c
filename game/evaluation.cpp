#include "game/evaluation.hpp"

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

// The points at which one more of these stones would complete a mill, marked x:
//
//   O-x-O   between two corners of a ring       O   O   x   on a spoke, of which any two rings
//   O-O-x   beyond a side's middle point        O   x   O   are held
//                                               x   O   O
Points mill_points(const Board& board, Points stones) {
  const Points after = clockwise(stones);
  const Points before = anticlockwise(stones);
  const Points middles = stones & side_midpoints;
  const Points on_rings = (after & before & side_midpoints) | clockwise(middles & after) |
                          anticlockwise(middles & before);
  const Points middle_ring = stones >> ring_size;
  const Points inner_ring = stones >> 2 * ring_size;
  const Points places = (stones & middle_ring) | (stones & inner_ring) | (middle_ring & inner_ring);
  return on_rings | (places & board.spokes() & 0xFF) * 0x010101;
}

bool can_close_mill(const Rules& rules, const Position& position, Colour side, Points open) {
  const Board board = rules.board();
  const Points stones = position.stones[side];
  const int hand = position.hands[side];
  if (hand > 0 || rules.may_fly(count(stones), hand)) return open != 0;
  Points closing = 0;
  for (const Point from : Each(stones & board.neighbours(open))) {
    const Points reached = open & board.neighbours(only(from));
    closing |= mill_points(board, stones ^ only(from)) & reached;
  }
  return closing != 0;
}

int length_score(const Rules& rules, const Position& position, Colour side,
                 const LengthWeights& weights) {
  const Board board = rules.board();
  const Points stones = position.stones[side];
  const Points empty = position.empty();
  const Points open = mill_points(board, stones) & empty;
  return weights.stone * position.stones_left(side) + weights.slide * board.slides(stones, empty) +
         weights.open_mill * count(open) + weights.stone_in_mill * count(board.in_mills(stones)) +
         weights.free_stone * count(stones & board.neighbours(empty)) +
         (can_close_mill(rules, position, side, open) ? weights.can_close : 0);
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
  const Board board = rules.board();
  return stones + board.slides(position.stones[mover], position.empty()) -
         board.slides(position.stones[other], position.empty());
}

}  // namespace merels
