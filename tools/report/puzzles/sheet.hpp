// Writes a sheet of puzzles as text or as HTML, from the same sentences.
#pragma once

#include <string>
#include <vector>

#include "study/puzzles/puzzle.hpp"
#include "system/io/html.hpp"

namespace merels {

// What a solver needs to know about all puzzles.
inline constexpr const char* sheet_instructions =
    "Each of your moves is the only one that works. The difficulty is how many moves, of both "
    "sides, you must look ahead.";

// How to read the solutions.
std::string notation_key(const Sheet& sheet);

// "White to move and win"
std::string task_text(const Puzzle& puzzle);

// "Find 3 moves. Difficulty 5."
std::string effort_text(const Puzzle& puzzle);

// What the diagram does not show: the stones in hand, who may fly, and a no-progress limit.
std::vector<std::string> position_notes(const SheetPuzzle& entry);

// "1. e3-e4! d7-g7 2. e4-e3xg7"
std::string solution_text(const SheetPuzzle& entry);

// Sentences on how the line ends, why it wins, why the try fails, and where the puzzle comes from.
std::string solution_comment(const SheetPuzzle& entry);

// The puzzles as text, with the solutions at the end.
std::string sheet_text(const Sheet& sheet);

// A web page to print, which needs no other file and has no script. It has six puzzles to a page,
// and the solutions on pages of their own.
Html sheet_html(const Sheet& sheet, const std::string& title);

}  // namespace merels
