#include "study/puzzles/puzzle.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "game/search.hpp"

namespace merels {
namespace {

// The try is the wrong move that looks best to someone who sees only the opponent's next move.
constexpr int try_depth = 2;

// The legal moves that do not begin the solution.
std::vector<Move> wrong_moves(const Rules& rules, const Position& position,
                              const Solution& solution) {
  std::vector<Move> moves = legal_moves(rules, position);
  std::erase(moves, solution.moves.front());
  if (solution.moves.size() == 1) {
    for (const Move& move : solution.last_moves) std::erase(moves, move);
  }
  return moves;
}

}  // namespace

std::optional<Puzzle> unrated_puzzle_at(const Database& database, const Position& position) {
  if (position.pending_captures > 0) return std::nullopt;
  const Outcome outcome = database.value(position, Metric::outcome).outcome;
  if (outcome == Outcome::loss) return std::nullopt;
  Solution solution = find_solution(database, position, outcome);
  if (solution.moves.empty() || wrong_moves(database.rules(), position, solution).empty()) {
    return std::nullopt;
  }
  const PuzzleKind kind = outcome == Outcome::win ? PuzzleKind::win : PuzzleKind::save;
  return Puzzle{position, kind, std::move(solution)};
}

Puzzle rated(const Database& database, Puzzle puzzle) {
  const Rules& rules = database.rules();
  const Position& position = puzzle.position;
  puzzle.difficulty = difficulty_of(rules, position, puzzle.solution);
  const std::vector<Move> wrong = wrong_moves(rules, position, puzzle.solution);
  const Move tempting = Search(rules).best_moves(position, wrong, try_depth).front();
  puzzle.tempting = try_of(database, position, tempting);
  if (puzzle.kind == PuzzleKind::win) {
    puzzle.win = explained_win(database, position, puzzle.solution.moves);
  }
  return puzzle;
}

std::optional<Puzzle> puzzle_at(const Database& database, const Position& position) {
  std::optional<Puzzle> puzzle = unrated_puzzle_at(database, position);
  return puzzle ? std::optional(rated(database, std::move(*puzzle))) : std::nullopt;
}

Try try_of(const Database& database, const Position& position, const Move& move) {
  const Position next = play(position, move);
  const Outcome outcome = opposite(database.value(next, Metric::outcome).outcome);
  return {move, outcome, refutation_of(database, position, next, outcome)};
}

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
