// Turns the mistakes of recorded games into puzzles.
#pragma once

#include <cstddef>

#include "study/puzzles/generator.hpp"
#include "tools/cli/player_choice.hpp"
#include "tools/report/puzzles/sheet.hpp"

namespace merels {

// Up to `count` puzzles, no two alike up to symmetry. The mistakes that were made most often come
// first, and among equals the most appealing. It says on standard error how many mistakes were of
// no use, because more than one move would have held.
Sheet mistake_puzzles(GameFiles& files, const PlayerChoice& players, const PuzzleFilter& filter,
                      std::size_t count);

}  // namespace merels
