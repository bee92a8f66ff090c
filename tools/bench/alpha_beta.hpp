// A simple opponent for benchmarks: a fixed-depth search that counts stones and slides.
#pragma once

#include <algorithm>

#include "db/query/sample/random_positions.hpp"

namespace merels {

class AlphaBeta {
 public:
  AlphaBeta(const Rules& rules, int depth)
      : rules_(rules), depth_(depth), lists_(depth + 1), killers_(depth + 1) {}

  // Returns one of the moves with the highest score, chosen at random.
  Move choose(const Position& position, RandomPositions& random) {
    std::vector<Move> best;
    int highest = -2 * won;
    for (const Move& move : legal_moves(rules_, position)) {
      const int score = -search(play(position, move), depth_ - 1, -2 * won, 1 - highest);
      if (score > highest) best.clear();
      if (score >= highest) best.push_back(move);
      highest = std::max(highest, score);
    }
    return best[random.below(best.size())];
  }

 private:
  static constexpr int won = 10'000;

  // A stone counts as much as six possible slides. The weight is a guess, and has not been tuned.
  [[nodiscard]] int worth(const Position& position, Colour side) const {
    return 6 * position.stones_left(side) +
           rules_.board().slides(position.stones[side], position.empty());
  }

  int search(const Position& position, int depth, int alpha, int beta) {
    if (const Ending end = ending(rules_, position); end != Ending::none) {
      return end == Ending::full_board ? 0 : -won - depth;
    }
    if (depth == 0)
      return worth(position, position.turn) - worth(position, opponent(position.turn));
    std::vector<Move>& moves = lists_[depth];
    legal_moves(rules_, position, moves);
    // Try captures first, and then the killer move: the last one to cause a cutoff at this depth.
    const auto quiet = std::partition(moves.begin(), moves.end(),
                                      [](const Move& move) { return move.taken != 0; });
    std::partition(quiet, moves.end(), [&](const Move& move) { return move == killers_[depth]; });
    for (const Move& move : moves) {
      alpha = std::max(alpha, -search(play(position, move), depth - 1, -beta, -alpha));
      if (alpha < beta) continue;
      if (move.taken == 0) killers_[depth] = move;
      break;
    }
    return alpha;
  }

  Rules rules_;
  int depth_;
  std::vector<std::vector<Move>> lists_;  // by depth
  std::vector<Move> killers_;
};

}  // namespace merels
