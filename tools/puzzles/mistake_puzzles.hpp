// Turns the mistakes of recorded games into puzzles.
#pragma once

#include <cstddef>

#include "db/puzzles/generator.hpp"
#include "tools/puzzles/sheet.hpp"
#include "tools/season/player_choice.hpp"

namespace merels {

// Up to `count` puzzles, no two alike up to symmetry. The mistakes that were made most often come
// first, and among equals the most appealing. It says on standard error how many mistakes were of
// no use, because more than one move would have held.
Sheet mistake_puzzles(GameFiles& files, const PlayerChoice& players, const PuzzleFilter& filter,
                      std::size_t count);

}  // namespace merels
