// Plays a game between two weak players, as a source of positions that play can reach.
#pragma once

#include <random>
#include <vector>

#include "game/position.hpp"

namespace merels {

// The moves of one game from the start. It needs no database, so its positions also reach the
// tables of a partial one.
std::vector<Move> weak_game(const Rules& rules, std::mt19937_64& random);

}  // namespace merels
