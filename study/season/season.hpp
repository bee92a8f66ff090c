// Sums up the results and mistakes of every player over many games.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "study/season/openings.hpp"

namespace merels {

// Only moves whose values are known are counted.
struct MoveCount {
  std::int64_t moves = 0;
  std::int64_t mistakes = 0;

  // Nothing if there are no moves.
  [[nodiscard]] std::optional<double> per_hundred() const;
};

// The results of one player's games.
struct Score {
  int wins = 0;
  int draws = 0;
  int losses = 0;
  int unfinished = 0;

  // Counts a game in which the player had this colour. The result is White's.
  void add(Outcome result, Colour colour);

  [[nodiscard]] int games() const { return wins + draws + losses + unfinished; }
  [[nodiscard]] double points() const { return wins + draws / 2.0; }
};

// One player's row of the table.
struct Standing {
  std::vector<std::string> spellings = {};  // of the name, the most frequent first
  bool named = true;
  Score score = {};
  MoveCount placing = {};
  MoveCount moving = {};
  std::int64_t unknown_moves = 0;     // those that lead from or into a missing table
  std::int64_t wins_let_slip = 0;     // mistakes in won positions
  std::int64_t draws_given_away = 0;  // mistakes in drawn positions
  std::vector<Opening> openings = {};
  std::set<std::string> rules = {};  // under which the games were valued

  [[nodiscard]] const std::string& name() const { return spellings.front(); }
  [[nodiscard]] MoveCount both_phases() const {
    return {placing.moves + moving.moves, placing.mistakes + moving.mistakes};
  }
};

// White's result: the one that the record states, or else that of a game which ended on the board.
// It is unknown for an unfinished game.
Outcome counted_result(const Review& review);

class Season {
 public:
  // Counts one side of a game. A game with an error counts with its result and its legal moves.
  void add(const Review& review, Colour colour, const std::string& file);

  // The players by points, then by fewer games, then by name. Unnamed players come last.
  [[nodiscard]] std::vector<Standing> standings() const;

 private:
  struct Player {
    Standing standing;
    std::map<std::string, int> games_by_spelling;
    Openings openings;
  };

  std::map<std::string, Player> players_;  // by name_key()
};

}  // namespace merels
