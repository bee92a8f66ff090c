// Sums up one player's mistakes over many games.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "tools/report/review/review.hpp"

namespace merels {

struct Mistake {
  std::string file = {};
  int game = 0;
  int ply = 0;  // counted from 1
  Rules rules = {};
  ReviewedPly what = {};
  bool decisive = false;
};

struct PlayerSummary {
  std::string name = {};
  int games = 0;
  std::array<int, 4> results = {};  // by Outcome, as the records give them
  long long moves = 0;
  std::vector<Mistake> mistakes = {};

  // Whether the player has this colour in the game. Names match as same_name() says.
  [[nodiscard]] bool plays(Colour colour, const Record& record) const;
  [[nodiscard]] int games_with(Outcome result) const {
    return results.at(static_cast<std::size_t>(result));
  }

  // Adds a game, in which the player must have taken part.
  void add(const Review& review, const std::string& file);
};

std::string summary_text(const PlayerSummary& summary);

}  // namespace merels
