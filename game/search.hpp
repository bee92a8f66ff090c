// A plain alpha-beta search to a fixed depth, which knows nothing of the database.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "game/evaluation.hpp"
#include "game/position.hpp"

namespace merels {

// A score is for the side to move, and comes from evaluate() at the search's horizon. A game that
// ends within the horizon scores at least this, and more the sooner it ends, or the negative of
// that if it is lost.
inline constexpr int won_game_score = 10'000;

// Depths are in plies, and a move with its captures is one ply. Repetition and the no-progress
// limit are ignored. Results are those of a full minimax search, so they depend only on the
// arguments. Each thread needs its own Search.
class Search {
 public:
  explicit Search(const Rules& rules, Evaluation evaluation = Evaluation::stones_and_slides)
      : rules_(rules), evaluation_(evaluation) {}

  // The score of a position, for a depth of 0 or more.
  int score(const Position& position, int depth);

  // The score of a move for its player. The depth includes the move, so it is at least 1.
  int score(const Position& position, const Move& move, int depth);

  // Whether that score is at least `least`. This is quicker than finding the score.
  bool reaches(const Position& position, const Move& move, int depth, int least);

  // Those of `moves` that share the highest score, in their given order. This is much quicker than
  // scoring each of them.
  std::vector<Move> best_moves(const Position& position, std::span<const Move> moves, int depth);

  // best_moves() for the greatest depth, up to `depth`, that can be searched within `node_limit`
  // positions. The first ply is always searched. The result also depends on earlier calls, since
  // what they found saves nodes.
  std::vector<Move> best_moves_within(const Position& position, std::span<const Move> moves,
                                      int depth, std::uint64_t node_limit);

  // The positions visited by all calls so far.
  [[nodiscard]] std::uint64_t nodes() const { return nodes_; }

 private:
  // What is kept for each remaining depth.
  struct Ply {
    std::vector<Move> moves;
    Move killer;  // the last quiet move that caused a cutoff
  };

  // An entry of the transposition table. Its bounds are used only at the same depth, which keeps
  // the results those of minimax.
  struct Transposition {
    std::uint64_t key = 0;
    std::int16_t least = 0;
    std::int16_t most = 0;
    std::uint16_t depth = 0;
    std::uint16_t best = 0;  // an index into legal_moves()
  };

  void prepare(int depth);
  int alpha_beta(const Position& position, int depth, int alpha, int beta);
  int search_moves(const Position& position, int depth, int alpha, int beta, std::uint16_t& best);

  Rules rules_;
  Evaluation evaluation_;
  std::vector<Ply> plies_;
  std::vector<Transposition> table_;
  std::uint64_t nodes_ = 0;
  std::uint64_t node_limit_ = UINT64_MAX;  // once it is passed, scores mean nothing
};

}  // namespace merels
