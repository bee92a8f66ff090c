// Makes puzzles from the positions of games between two weak players.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <random>
#include <set>
#include <vector>

#include "study/puzzles/puzzle.hpp"
#include "system/loop.hpp"

namespace merels {

// The puzzles that are wanted. By default these leave out what is seen at a glance, and what even
// the deepest search does not understand.
struct PuzzleFilter {
  std::optional<PuzzleKind> kind = {};
  std::optional<bool> moving_phase = {};
  int least_difficulty = 3;
  int most_difficulty = highest_difficulty - 1;

  [[nodiscard]] bool admits_phase(const Position& position) const;
  [[nodiscard]] bool admits(const Position& position, Outcome outcome) const;
  [[nodiscard]] bool admits(int difficulty) const {
    return least_difficulty <= difficulty && difficulty <= most_difficulty;
  }
};

// Gives the same puzzles for the same tables and arguments on every platform, and with any loop.
// No two come from one game, or share a position up to symmetry and colour.
class PuzzleGenerator {
 public:
  PuzzleGenerator(Database database, std::uint64_t seed, const PuzzleFilter& filter = {},
                  Loop loop = on_this_thread);

  // Returns nothing if many games have given no further puzzle. Positions in missing tables are
  // passed over; if that leaves no puzzle at all, this throws MissingTableError. The search
  // can take seconds, so it calls `still_searching` now and then.
  std::optional<Puzzle> next(const std::function<void()>& still_searching = {});

 private:
  struct Candidate {
    Puzzle puzzle;
    int appeal;
    int game;  // the number of the game that it comes from
  };

  // What one game has to offer.
  struct Findings {
    std::vector<Puzzle> puzzles;
    bool any_value_known = false;
    std::optional<Position> unknown;  // the last position that had no table
  };

  void search_games();
  [[nodiscard]] Findings search_game(std::uint64_t seed) const;
  [[nodiscard]] std::optional<Puzzle> candidate_at(const Position& position, Outcome outcome) const;
  std::optional<Puzzle> take_best();
  [[nodiscard]] int priority(const Candidate& candidate) const;
  [[nodiscard]] bool is_new(const Puzzle& puzzle) const;
  void remember(const Puzzle& puzzle);

  Database database_;
  PuzzleFilter filter_;
  Loop loop_;
  std::mt19937_64 random_;
  int games_ = 0;
  bool any_value_known_ = false;
  std::vector<Candidate> candidates_;
  std::set<std::uint64_t> used_;     // the symmetry keys of the positions in the puzzles so far
  std::vector<Puzzle> recent_;       // the latest of those puzzles
  std::optional<Position> unknown_;  // the latest position that had no table
};

}  // namespace merels
