// A puzzle as JSON, for `merels puzzles --json` and the web board. docs/puzzles.md has the fields.
#pragma once

#include <string>

#include "study/puzzles/puzzle.hpp"

namespace merels {

// One object, with a line ending. `source` says whose game the puzzle comes from, if anyone's.
std::string puzzle_json(const Rules& rules, const Puzzle& puzzle, const std::string& source = "");

}  // namespace merels
