// A puzzle: a position in which only one move wins, or only one saves the draw.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "study/puzzles/difficulty.hpp"
#include "study/puzzles/solution.hpp"

namespace merels {

enum class PuzzleKind : std::uint8_t { win, save };

// The outcome that the solver must keep.
constexpr Outcome outcome_of(PuzzleKind kind) {
  return kind == PuzzleKind::win ? Outcome::win : Outcome::draw;
}

// A wrong first move that looks right, which composers call a try.
struct Try {
  Move move = {};
  Outcome outcome = Outcome::loss;      // for the solver
  std::optional<Move> refutation = {};  // a reply that punishes it, unless the game is over
};

struct Puzzle {
  Position position = {};  // the solver is the side to move
  PuzzleKind kind = PuzzleKind::win;
  Solution solution = {};
  int difficulty = 0;  // from 1 to highest_difficulty
  Try tempting = {};
  std::vector<Move> game = {};  // moves that lead to the position from the start, if any are known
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

// The two halves of puzzle_at(). The second adds the difficulty and the try, and takes most of the
// time.
std::optional<Puzzle> unrated_puzzle_at(const Database& database, const Position& position);
Puzzle rated(const Database& database, Puzzle puzzle);

// What comes of a wrong move.
Try try_of(const Database& database, const Position& position, const Move& move);

}  // namespace merels
