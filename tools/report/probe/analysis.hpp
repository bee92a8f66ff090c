// The analysis that `probe` gives of one position: its value, its moves and a line of best play.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "study/explain/explanation.hpp"
#include "study/play/best_line.hpp"
#include "study/play/draw_check.hpp"

namespace merels {

// A move that the user has asked about.
struct AskedMove {
  RankedMove ranked;
  Explanation explanation;
};

struct Analysis {
  Position position = {};
  Value value = {};
  std::vector<RankedMove> moves = {};
  std::vector<std::vector<Move>> losing_replies = {};  // for each move, once rank_moves() has run
  std::optional<Line> line = {};
  std::optional<AskedMove> why = {};
  int plies_before = 0;  // counted from White's first move; it numbers the moves of the line
  std::optional<bool> reachable = {};  // if the database tells whether play can reach the position

  // These are set by check_limit().
  std::optional<DrawRules> draws = {};
  std::optional<bool> stands = true;
  std::vector<std::optional<bool>> moves_stand = {};

  [[nodiscard]] CheckedValue checked_value() const { return {value, stands}; }
  [[nodiscard]] CheckedValue checked_move(std::size_t i) const {
    return {moves[i].value, draws ? moves_stand[i] : true};
  }
};

// Fills in the moves, and the replies that their pressure counts.
void rank_moves(Analysis& analysis, const Database& database, Order order);

// Finds out whether the values stand under a no-progress limit.
void check_limit(Analysis& analysis, const Database& database, int limit,
                 int lookahead = usual_lookahead);

// For each move, the index of the first move whose result is a mirror image of its own, which may
// be the move itself. Here a mirror image is an image under any of the board's symmetries.
std::vector<std::size_t> first_mirror_images(const Rules& rules, const Analysis& analysis);

}  // namespace merels
