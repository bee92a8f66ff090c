// Replays the variations of a record, so that a review can value them.
#pragma once

#include <vector>

#include "game/records/replay.hpp"
#include "study/review/review.hpp"

namespace merels {

// The plies of a line without their values. `number` is the move number of its first position.
std::vector<ReviewedPly> unvalued_plies(const Game& line, int number);

// Every variation whose start is known, in the order of the text. `game` is the record's main line.
std::vector<ReviewedVariation> unvalued_variations(const Rules& rules, const Record& record,
                                                   const Game& game);

}  // namespace merels
