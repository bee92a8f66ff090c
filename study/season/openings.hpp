// Counts the positions of the placing phase in which one player goes wrong, up to symmetry.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "study/review/review.hpp"

namespace merels {

struct WrongMove {
  Move move = {};
  Outcome outcome = Outcome::loss;  // for its player
  int times = 0;
};

// Everything is shown as in the first game in which the player went wrong here.
struct Opening {
  Rules rules = {};
  Position position = {};
  Outcome outcome = Outcome::draw;
  std::optional<std::vector<Move>> line = {};  // the moves from the start, unless it was set up
  std::vector<Move> holding = {};              // the moves that keep the outcome
  std::vector<WrongMove> played = {};          // the most frequent first
  int reached = 0;
  int mistakes = 0;
  std::string file = {};
  int game = 0;
};

class Openings {
 public:
  // Counts one of the player's plies, whose values must be known.
  void add(const Review& review, std::size_t ply, const std::string& file);

  // The positions with most mistakes come first, and among equals the earliest in the game.
  [[nodiscard]] std::vector<Opening> worst_first() const;

 private:
  using Key = std::pair<std::string, std::uint64_t>;  // the rules, and the symmetry key

  std::map<Key, int> reached_;
  std::map<Key, Opening> wrong_;
};

}  // namespace merels
