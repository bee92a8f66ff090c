// Scores how enjoyable a puzzle is, by what composers look for.
#pragma once

#include "study/puzzles/puzzle.hpp"

namespace merels {

// A higher score is better. It needs only the position and the solution, and no lookups.
int appeal_of(const Rules& rules, const Puzzle& puzzle);

// The appeal that a puzzle loses by standing near another: more for each trait that they share.
int likeness(const Puzzle& first, const Puzzle& second);

}  // namespace merels
