// The line of best play from a position.
#pragma once

#include <cstdint>
#include <vector>

#include "db/query/database.hpp"

namespace merels {

// Why a line of play goes no further.
enum class LineEnd : std::uint8_t { game_over, repetition, cut_short, missing_table };

// What happens if both sides always play the first move that is listed.
struct Line {
  std::vector<Move> plies = {};
  Position last = {};
  LineEnd end = LineEnd::game_over;
  Metric guide = Metric::dtw;  // the least detailed ranking_metric() along the line
};

// The metric by which the first of these ranked moves is the best. With dtw it is the quickest win
// or the slowest loss, with dtc it only makes progress, and with outcomes alone it only keeps the
// value.
Metric ranking_metric(const std::vector<RankedMove>& moves);

// Plays the best move for both sides. Without distances the game need not end, so the line also
// stops at a repetition, or after a hundred plies.
Line best_line(const Database& database, const Position& start, Order order = Order::plain);

}  // namespace merels
