#include "study/puzzles/appeal.hpp"

#include <algorithm>
#include <cstdint>

namespace merels {
namespace {

// The weights are a matter of taste, and were set by reading sheets of the standard game.
constexpr int for_quiet_key = 6;        // the first move takes nothing
constexpr int for_declined_mill = 3;    // although it could have
constexpr int for_ignored_threat = 2;   // and it lets the opponent close a mill
constexpr int for_each_real_move = 3;   // a move of the solver's that is not a plain block
constexpr int most_moves_rewarded = 3;  // a longer line is more work, but no more fun
constexpr int most_moves_free = 5;      // and each move beyond these counts against it
constexpr int for_visible_end = 4;      // the last move takes a stone or ends the game
constexpr int for_lead_in_stones = -2;  // each stone that the solver is ahead

// An endgame has at most this many stones on the board, and none in hand.
constexpr int endgame_stones = 11;

enum class Part : std::uint8_t { opening, middle_game, endgame };

Part part_of_game(const Position& position) {
  const Subspace subspace = subspace_of(position);
  if (!subspace.moving_phase()) return Part::opening;
  return least_max_total(subspace) <= endgame_stones ? Part::endgame : Part::middle_game;
}

// The points on which the side to move can close a mill.
Points mill_points(const Rules& rules, const Position& position) {
  Points points = 0;
  for (const Move& move : legal_moves(rules, position)) {
    if (move.taken != 0) points |= only(move.to);
  }
  return points;
}

// Whether the move only fills a point on which the opponent was about to close a mill.
bool is_plain_block(const Rules& rules, Position position, const Move& move) {
  position.turn = opponent(position.turn);
  return move.taken == 0 && contains(mill_points(rules, position), move.to);
}

int key_appeal(const Rules& rules, const Position& position, const Move& key) {
  if (key.taken != 0) return 0;
  int appeal = is_plain_block(rules, position, key) ? 0 : for_quiet_key;
  if (mill_points(rules, position) != 0) appeal += for_declined_mill;
  if (mill_points(rules, play(position, key)) != 0) appeal += for_ignored_threat;
  return appeal;
}

}  // namespace

int appeal_of(const Rules& rules, const Puzzle& puzzle) {
  const Position& start = puzzle.position;
  const std::vector<Move>& moves = puzzle.solution.moves;
  const std::vector<Position> positions = solver_positions(start, moves);
  int real_moves = 0;
  for (std::size_t i = 0; i < positions.size(); ++i) {
    if (!is_plain_block(rules, positions[i], moves[2 * i])) ++real_moves;
  }
  const bool visible_end = moves.back().taken != 0 ||
                           ending(rules, play(positions.back(), moves.back())) != Ending::none;
  const int surplus_moves = std::max(0, static_cast<int>(positions.size()) - most_moves_free);
  return key_appeal(rules, start, moves.front()) +
         for_each_real_move * (std::min(real_moves, most_moves_rewarded) - surplus_moves) +
         (visible_end ? for_visible_end : 0) +
         for_lead_in_stones * std::max(0, lead_in_stones(start));
}

int likeness(const Puzzle& first, const Puzzle& second) {
  return (first.kind == second.kind ? 1 : 0) +
         (first.position.turn == second.position.turn ? 1 : 0) +
         (subspace_of(first.position) == subspace_of(second.position) ? 1 : 0) +
         (part_of_game(first.position) == part_of_game(second.position) ? 2 : 0);
}

}  // namespace merels
