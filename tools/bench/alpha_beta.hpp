// A plain opponent: a fixed-cell width search that counts stones and slides.
#pragma once

#include <algorithm>

#include "db/query/sample/random_positions.hpp"

namespace merels {

class AlphaBeta {
 public:
  AlphaBeta(const Rules& rules, int cell_width)
      : rules_(rules), cell_width_(cell_width), lists_(cell_width + 1), killers_(cell_width + 1) {}

  // Any of the moves that seem best.
  Move choose(const Position& position, RandomPositions& random) {
    std::vector<Move> best;
    int highest = -2 * won;
    for (const Move& move : legal_moves(rules_, position)) {
      const int score = -search(play(position, move), cell_width_ - 1, -2 * won, 1 - highest);
      if (score > highest) best.clear();
      if (score >= highest) best.push_back(move);
      highest = std::max(highest, score);
    }
    return best[random.below(best.size())];
  }

 private:
  static constexpr int won = 10'000;

  // A stone is worth six slides.
  [[nodiscard]] int worth(const Position& position, Colour side) const {
    return 6 * position.stones_left(side) +
           rules_.board().slides(position.stones[side], position.empty());
  }

  int search(const Position& position, int cell_width, int alpha, int beta) {
    if (const Ending end = ending(rules_, position); end != Ending::none) {
      return end == Ending::full_board ? 0 : -won - cell_width;
    }
    if (cell_width == 0)
      return worth(position, position.turn) - worth(position, opponent(position.turn));
    std::vector<Move>& moves = lists_[cell_width];
    legal_moves(rules_, position, moves);
    // Captures first, and then the move that last cut a search short at this cell width.
    const auto quiet = std::partition(moves.begin(), moves.end(),
                                      [](const Move& move) { return move.taken != 0; });
    std::partition(quiet, moves.end(),
                   [&](const Move& move) { return move == killers_[cell_width]; });
    for (const Move& move : moves) {
      alpha = std::max(alpha, -search(play(position, move), cell_width - 1, -beta, -alpha));
      if (alpha < beta) continue;
      if (move.taken == 0) killers_[cell_width] = move;
      break;
    }
    return alpha;
  }

  Rules rules_;
  int cell_width_;
  std::vector<std::vector<Move>> lists_;  // by cell width
  std::vector<Move> killers_;
};

}  // namespace merels
