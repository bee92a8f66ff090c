// A plain alpha-beta search to a fixed depth, which knows nothing of the database.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "game/position.hpp"

namespace merels {

// A score is for the side to move. At the search's horizon it is that side's lead in stones, at
// `stone_score` each, plus its lead in possible slides. A game that ends within the horizon scores
// at least `won_game_score`, and more the sooner it ends, or the negative of that if it is lost.
inline constexpr int stone_score = 6;
inline constexpr int won_game_score = 10'000;

// Depths are in plies, and a move with its captures is one ply. Repetition and the no-progress
// limit are ignored. Results are those of a full minimax search, so they depend only on the
// arguments. Each thread needs its own Search.
class Search {
 public:
  explicit Search(const Rules& rules) : rules_(rules) {}

  // The score of a position, for a depth of 0 or more.
  int score(const Position& position, int depth);

  // The score of a move for its player. The depth includes the move, so it is at least 1.
  int score(const Position& position, const Move& move, int depth);

  // Whether that score is at least `least`. This is quicker than finding the score.
  bool reaches(const Position& position, const Move& move, int depth, int least);

  // Those of `moves` that share the highest score, in their given order. This is much quicker than
  // scoring each of them.
  std::vector<Move> best_moves(const Position& position, std::span<const Move> moves, int depth);

  // The positions visited by all calls so far.
  [[nodiscard]] std::uint64_t nodes() const { return nodes_; }

 private:
  // What is kept for each remaining depth.
  struct Ply {
    std::vector<Move> moves;
    Move killer;  // the last quiet move that caused a cutoff
  };

  int alpha_beta(const Position& position, int depth, int alpha, int beta);

  Rules rules_;
  std::vector<Ply> plies_;
  std::uint64_t nodes_ = 0;
};

}  // namespace merels
