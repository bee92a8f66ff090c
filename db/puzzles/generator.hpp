// Makes puzzles from the positions of games between two weak players.
#pragma once

#include <cstdint>
#include <optional>
#include <random>
#include <set>
#include <vector>

#include "db/puzzles/puzzle.hpp"

namespace merels {

// The puzzles that are wanted. By default these leave out what is seen at a glance, and what even
// the deepest search does not understand.
struct PuzzleFilter {
  std::optional<PuzzleKind> kind = {};
  std::optional<bool> moving_phase = {};
  int least_difficulty = 3;
  int most_difficulty = highest_difficulty - 1;

  [[nodiscard]] bool admits(const Position& position, Outcome outcome) const;
  [[nodiscard]] bool admits(int difficulty) const {
    return least_difficulty <= difficulty && difficulty <= most_difficulty;
  }
};

// Gives the same puzzles for the same tables and arguments on every platform. No two come from one
// game, or share a position up to symmetry and colour. It works on the calling thread only.
class PuzzleGenerator {
 public:
  // Each puzzle is the most appealing of what this many more games have to offer. More games take
  // longer in proportion, and give better puzzles.
  static constexpr int usual_games_per_puzzle = 12;

  PuzzleGenerator(Database database, std::uint64_t seed, const PuzzleFilter& filter = {},
                  int games_per_puzzle = usual_games_per_puzzle);

  // Returns nothing if many games have given no further puzzle. Positions in missing tables are
  // passed over; if that leaves no puzzle at all, this throws MissingTableError.
  std::optional<Puzzle> next();

 private:
  struct Candidate {
    Puzzle puzzle;
    int appeal;
    int game;  // the number of the game that it comes from
  };

  void search_game();
  std::optional<Puzzle> candidate_at(const Position& position);
  std::optional<Puzzle> take_best();
  [[nodiscard]] int priority(const Candidate& candidate) const;
  [[nodiscard]] bool is_new(const Puzzle& puzzle) const;
  void remember(const Puzzle& puzzle);

  Database database_;
  PuzzleFilter filter_;
  int games_per_puzzle_;
  std::mt19937_64 random_;
  int games_ = 0;
  std::vector<Candidate> candidates_;
  std::set<std::uint64_t> used_;     // the symmetry keys of the positions in the puzzles so far
  std::vector<Puzzle> recent_;       // the latest of those puzzles
  std::optional<Position> unknown_;  // the latest position that had no table
};

}  // namespace merels
