// Positions, moves, and how one leads to the next.
#pragma once

#include <array>
#include <vector>

#include "game/board.hpp"
#include "game/rules.hpp"

namespace merels {

// Everything that decides how a game can go on.
struct Position {
  std::array<Points, 2> stones = {};  // by colour
  std::array<int, 2> hands = {};
  Colour turn = white;
  int pending_captures = 0;  // the mover has closed a mill and has still to take this many
  int quiet_plies = 0;       // plies since the last capture or placement

  bool operator==(const Position&) const = default;

  [[nodiscard]] constexpr Points occupied() const { return stones[white] | stones[black]; }

  // The stones on the board plus those in hand.
  [[nodiscard]] constexpr int stones_left(Colour colour) const {
    return count(stones[colour]) + hands[colour];
  }
};

constexpr Points empty_points(const Rules& rules, const Position& position) {
  return rules.board().points() & ~position.occupied();
}

// One ply: a placement, slide or flight together with its captures.
struct Move {
  Point from = no_point;  // no_point for a placement
  Point to = no_point;    // no_point when the move only makes, or declines, pending captures
  Points taken = 0;

  bool operator==(const Move&) const = default;

  // Whether this is a *conversion*: a capture or a placement, after which no earlier position can
  // recur.
  [[nodiscard]] constexpr bool makes_progress() const { return from == no_point || taken != 0; }
};

// Why the game is over, if it is.
enum class Ending {
  none,
  too_few_stones,  // the mover has lost
  blocked,         // the mover has lost
  full_board,      // a draw
};

Position start_position(const Rules& rules);

// Whether the stones on the board end the game. The no-progress limit is not looked at.
constexpr Ending ending(const Rules& rules, const Position& position) {
  const Points own = position.stones[position.turn];
  const int hand = position.hands[position.turn];
  const int on_board = count(own);
  if (on_board + hand < fewest_stones) return Ending::too_few_stones;
  // A stone may go to a point whether or not it can take anything. Nearly always one can slide, so
  // asking that first makes the branch easy to predict.
  const Points empty = empty_points(rules, position);
  if ((rules.board().neighbours(own) & empty) != 0 || position.pending_captures > 0)
    return Ending::none;
  if (empty != 0 && (hand > 0 || rules.may_fly(on_board, hand))) return Ending::none;
  return rules.drawn_by_full_board(count(position.occupied())) ? Ending::full_board
                                                               : Ending::blocked;
}

// Calls visit(from, to) for each placement, slide and flight of a side with `stones` on the board.
// `from` is no_point for a placement.
template <class Visit>
void for_each_landing(const Rules& rules, Points stones, int hand, Points empty,
                      const Visit& visit) {
  for (const Point to : Each(hand > 0 ? empty : 0)) visit(no_point, to);
  if (!rules.may_slide(hand)) return;
  const bool flies = rules.may_fly(count(stones), hand);
  const Board& board = rules.board();
  for (const Point from : Each(stones)) {
    for (const Point to : Each(flies ? empty : board.neighbours_of(from) & empty)) {
      visit(from, to);
    }
  }
}

// The side's stones after such a move.
constexpr Points after_landing(Points stones, Point from, Point to) {
  return (from == no_point ? stones : stones ^ only(from)) | only(to);
}

// How many stones a move may take, whichever it names.
constexpr int captures_owed(const Rules& rules, const Position& before, const Move& move) {
  if (move.to == no_point) return before.pending_captures;
  const Points stones = after_landing(before.stones[before.turn], move.from, move.to);
  return rules.captures_for(rules.board().mills_through(stones, move.to));
}

// Replaces `moves` with every legal move, each once. There are none once the game has ended.
void legal_moves(const Rules& rules, const Position& position, std::vector<Move>& moves);
std::vector<Move> legal_moves(const Rules& rules, const Position& position);

constexpr Position with_colours_exchanged(Position position) {
  position.stones = {position.stones[black], position.stones[white]};
  position.hands = {position.hands[black], position.hands[white]};
  position.turn = opponent(position.turn);
  return position;
}

// The position after a legal move.
constexpr Position play(Position position, const Move& move) {
  const Colour mover = position.turn;
  if (move.from != no_point) {
    position.stones[mover] ^= only(move.from);
  } else if (move.to != no_point) {
    --position.hands[mover];
  }
  if (move.to != no_point) position.stones[mover] |= only(move.to);
  position.stones[opponent(mover)] &= ~move.taken;
  position.turn = opponent(mover);
  position.pending_captures = 0;
  // Declining a pending capture ends a ply that has been counted already.
  if (move != Move()) position.quiet_plies = move.makes_progress() ? 0 : position.quiet_plies + 1;
  return position;
}

// Plays one part of a ply: the move of a stone, or one capture. The mover stays to move if
// `owed` captures remain and there is a stone to take.
constexpr Position play_part(const Rules& rules, const Position& position, const Move& part,
                             int owed) {
  Position next = play(position, part);
  if (owed > 0 && rules.takeable(next.stones[next.turn]) != 0) {
    next.turn = position.turn;
    next.pending_captures = owed;
  }
  return next;
}

}  // namespace merels
