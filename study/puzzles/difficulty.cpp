#include "study/puzzles/difficulty.hpp"

#include <algorithm>
#include <limits>

#include "game/search.hpp"

namespace merels {

bool search_finds(const Rules& rules, const Position& position, const std::vector<Move>& right,
                  int depth) {
  Search search(rules);
  int score = std::numeric_limits<int>::min();
  for (const Move& move : right) score = std::max(score, search.score(position, move, depth));
  const std::vector<Move> moves = legal_moves(rules, position);
  return std::none_of(moves.begin(), moves.end(), [&](const Move& move) {
    return std::find(right.begin(), right.end(), move) == right.end() &&
           search.reaches(position, move, depth, score);
  });
}

int difficulty_of(const Rules& rules, const Position& start, const Solution& solution) {
  const std::vector<Position> positions = solver_positions(start, solution.moves);
  for (int depth = highest_difficulty - 1; depth >= 1; --depth) {
    for (std::size_t i = 0; i < positions.size(); ++i) {
      const std::vector<Move> right =
          i + 1 == positions.size() ? solution.last_moves : std::vector{solution.moves[2 * i]};
      if (!search_finds(rules, positions[i], right, depth)) return depth + 1;
    }
  }
  return 1;
}

}  // namespace merels
