// Orders the best moves of a won or lost position where the tables rate them alike, so that the
// winner hurries and the loser resists. Without dtw that is common: every placement and every
// capture has a dtc of 1. This is a heuristic, and looks nothing up.
#pragma once

#include <span>

#include "db/query/database.hpp"

namespace merels {

// Whether the tables give no reason to prefer one of these moves.
bool ties_with(const RankedMove& a, const RankedMove& b);

// Whether the move wins or loses, but the tables do not say how soon.
bool length_is_unknown(const RankedMove& move);

// A higher score suggests a quicker win or a slower loss.
int tie_break_score(const Rules& rules, const Position& position, const Move& move);

// Sorts the moves that tie with the first by that score, if their length is unknown. Only moves of
// equal dtc change places, so the first move still makes progress. `moves` must be sorted by value.
void break_ties(const Rules& rules, const Position& position, std::span<RankedMove> moves);

}  // namespace merels
