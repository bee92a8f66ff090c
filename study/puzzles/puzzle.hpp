// A puzzle: a position in which only one move wins, or only one saves the draw.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "study/explain/explanation.hpp"
#include "study/puzzles/solution.hpp"

namespace merels {

// A puzzle is rated by how far a plain search must look to solve it. The search looks at most one
// ply less far than this, so the top rating means that it fails. Each further ply would about
// triple the time that a rating takes.
inline constexpr int highest_difficulty = 9;

enum class PuzzleKind : std::uint8_t { win, save };

// The outcome that the solver must keep.
constexpr Outcome outcome_of(PuzzleKind kind) {
  return kind == PuzzleKind::win ? Outcome::win : Outcome::draw;
}

// A wrong first move that looks right, which composers call a try.
struct Try {
  Move move = {};
  Outcome outcome = Outcome::loss;  // for the solver
  ExplainedLine refutation = {};    // from the position after it; empty if the game is over
};

struct Puzzle {
  Position position = {};  // the solver is the side to move
  PuzzleKind kind = PuzzleKind::win;
  Solution solution = {};
  int difficulty = 0;  // from 1 to highest_difficulty
  Try tempting = {};
  std::vector<Move> game = {};  // moves that lead to the position from the start, if any are known
  ExplainedLine win = {};  // of a won position: the solution, played on until its point is clear
};

// A puzzle with all that a sheet says of it.
struct SheetPuzzle {
  Rules rules = {};
  Puzzle puzzle = {};
  std::string source = {};  // the game that it comes from, if it is someone's mistake
  std::string player = {};  // who played the try there, if anyone did
};

using Sheet = std::vector<SheetPuzzle>;

// The puzzle that starts at this position, if there is one. There is none if the position is lost,
// a capture is pending, no move is wrong, or find_solution() finds no line. Throws
// MissingTableError if the answer needs a missing table.
std::optional<Puzzle> puzzle_at(const Database& database, const Position& position);

// The two halves of puzzle_at(). The second adds the difficulty, the try and the explanations, and
// takes most of the time.
std::optional<Puzzle> unrated_puzzle_at(const Database& database, const Position& position);
Puzzle rated(const Database& database, Puzzle puzzle);

// What comes of a wrong move.
Try try_of(const Database& database, const Position& position, const Move& move);

// Whether a search of this depth prefers one of the `right` moves to every other legal move.
bool search_finds(const Rules& rules, const Position& position, const std::vector<Move>& right,
                  int depth);

// The least depth, in plies, from which on the search finds every one of the solver's moves. A
// shallow search that is right by luck does not count if a deeper one changes its mind.
int difficulty_of(const Rules& rules, const Position& start, const Solution& solution);

// How many stones the side to move has more than the other.
inline int lead_in_stones(const Position& position) {
  return position.stones_left(position.turn) - position.stones_left(opponent(position.turn));
}

}  // namespace merels
