// Rates a puzzle by how far a plain search must look to solve it.
#pragma once

#include <vector>

#include "study/puzzles/solution.hpp"

namespace merels {

// The search looks at most one ply less far than this, so the top rating means that it fails. Each
// further ply would about triple the time that a rating takes.
inline constexpr int highest_difficulty = 9;

// Whether a search of this depth prefers one of the `right` moves to every other legal move.
bool search_finds(const Rules& rules, const Position& position, const std::vector<Move>& right,
                  int depth);

// The least depth, in plies, from which on the search finds every one of the solver's moves. A
// shallow search that is right by luck does not count if a deeper one changes its mind.
int difficulty_of(const Rules& rules, const Position& start, const Solution& solution);

}  // namespace merels
