// Writes a game review as text.
#pragma once

#include "study/season/player_summary.hpp"
#include "tools/report/review/review.hpp"

namespace merels {

// A table with a row for each ply, the faults of the variations, and then what decided the game.
std::string review_table(const Review& review);

// The value of a ply's move, with what the draw rules do to it.
std::string ply_value_text(const Review& review, const ReviewedPly& ply);

// "gives away the win; a1-d1 or b2-b4 would have held it", or nothing if the move is no mistake.
std::string mistake_text(const Rules& rules, const ReviewedPly& ply);

std::string summary_text(const std::string& name, const PlayerSummary& summary);

}  // namespace merels
