#include "tools/report/puzzles/sheet_text.hpp"

#include <fmt/core.h>

#include "game/notation/notation.hpp"
#include "system/io/terminal.hpp"
#include "system/text.hpp"

namespace merels {
namespace {

constexpr std::size_t sheet_columns = 80;

// The board, with the task beside its first lines, and the position below it.
std::string puzzle_text(const SheetPuzzle& entry, std::size_t number) {
  const Puzzle& puzzle = entry.puzzle;
  std::vector<std::string> beside = {fmt::format("Puzzle {}", number), task_text(puzzle) + ".",
                                     effort_text(puzzle)};
  for (const std::string& note : position_notes(entry)) beside.push_back(note);
  const std::string board = draw_board(entry.rules, puzzle.position);
  std::string text;
  std::size_t row = 0;
  for (const std::string_view line : words(board, "\n")) {
    text += row < beside.size() ? fmt::format("{}   {}\n", line, beside[row++])
                                : fmt::format("{}\n", line);
  }
  text += "Position: " + fen(entry.rules, puzzle.position) + "\n";
  return text + "Rules:    " + describe(entry.rules) + "\n";
}

}  // namespace

std::string sheet_text(const Sheet& sheet) {
  std::string puzzles;
  std::string solutions;
  for (std::size_t i = 0; i < sheet.size(); ++i) {
    const std::string lead = fmt::format("{:<5}", fmt::format("({}) ", i + 1));
    puzzles += "\n" + puzzle_text(sheet[i], i + 1);
    solutions += wrapped(solution_text(sheet[i]), sheet_columns, lead) +
                 wrapped(solution_comment(sheet[i]), sheet_columns, std::string(lead.size(), ' '));
  }
  return printable(wrapped(sheet_instructions, sheet_columns) + puzzles + "\nSolutions\n" +
                   notation_key + "\n\n" + solutions);
}

}  // namespace merels
