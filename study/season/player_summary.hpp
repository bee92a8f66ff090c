// Sums up one player's mistakes over many games.
#pragma once

#include <string>
#include <vector>

#include "study/season/player_choice.hpp"
#include "study/season/season.hpp"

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
  Score score = {};  // by the results that the records state
  long long moves = 0;
  std::vector<Mistake> mistakes = {};

  // Adds a game, in which the player must have taken part.
  void add(const Review& review, const PlayerChoice& player, const std::string& file);
};

}  // namespace merels
