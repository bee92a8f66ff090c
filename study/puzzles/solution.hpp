// Finds the solution of a puzzle: a line in which each of the solver's moves is an only move.
#pragma once

#include <vector>

#include "db/query/database.hpp"

namespace merels {

// A line that needs more of the solver's moves than this is no puzzle. It bounds the work and the
// room on a sheet; few lines come near it.
inline constexpr int longest_solution = 10;

struct Solution {
  std::vector<Move> moves = {};       // both sides' moves, beginning and ending with the solver's
  std::vector<Move> last_moves = {};  // the last move, with each capture that keeps the value

  // Whether every reply is also about the strongest one. If not, the line goes on only because the
  // opponent gives something away.
  bool strong_replies = true;
};

// The moves that keep `outcome`, the position's own, if they differ in nothing but the stones that
// they take. Otherwise the list is empty, as it is once the game is over.
std::vector<Move> only_moves(const Database& database, const Position& position, Outcome outcome);

// Follows the only moves from a won or drawn position. The opponent chooses the strongest reply
// that keeps the value and again leaves an only move. The line ends when no reply does so, or when
// the solver may choose which stone to take.
//
// The solution has no moves if the first is not an only move, or if the line cannot end: it is
// longer than `longest_solution`, or the opponent can go on only by repeating a position.
Solution find_solution(const Database& database, const Position& start, Outcome outcome);

// The positions in which the solver is to move, one for each of the solver's moves.
std::vector<Position> solver_positions(Position start, const std::vector<Move>& moves);

}  // namespace merels
