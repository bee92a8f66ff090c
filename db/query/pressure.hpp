// Which of the moves that keep a draw make the opponent's life hardest. It needs only outcomes.
#pragma once

#include <vector>

#include "db/query/database.hpp"

namespace merels {

// Puts the drawing moves of `moves`, which Database::moves() gave for `position`, in order of
// pressure, highest first. Wins, losses and unknown moves keep their places.
//
// Replies into missing tables count as safe. The same position always gives the same order.
void sort_by_pressure(const Database& database, const Position& position,
                      std::vector<RankedMove>& moves);

}  // namespace merels
