#include "tools/report/puzzles/sheet.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "game/notation/move_names.hpp"
#include "game/notation/notation.hpp"
#include "system/io/terminal.hpp"
#include "system/text.hpp"
#include "tools/report/diagram.hpp"
#include "tools/report/explanation_text.hpp"
#include "tools/report/verdict.hpp"

namespace merels {
namespace {

std::string end_of_line_text(const Rules& rules, const Puzzle& puzzle) {
  const Solution& solution = puzzle.solution;
  const Position last = solver_positions(puzzle.position, solution.moves).back();
  const std::string end = ending_text(rules, play(last, solution.moves.back()));
  if (!end.empty()) return end + ". ";
  std::vector<std::string> others;
  for (const Move& move : solution.last_moves) {
    if (move == solution.moves.back()) continue;
    others.push_back(move.taken == 0 ? "nothing" : point_names(move.taken, " and "));
  }
  return others.empty() ? "" : "The last move may also take " + listed(others, "or") + ". ";
}

// The rest of the line that shows the win, and then its reason.
std::string win_text(const Rules& rules, const Puzzle& puzzle) {
  const std::vector<Move>& solution = puzzle.solution.moves;
  const auto& [moves, reason] = puzzle.win;
  std::string text = reason.sentence.empty() ? "" : reason.sentence + " ";
  if (moves.size() <= solution.size()) return text;
  const Position end = play(solver_positions(puzzle.position, solution).back(), solution.back());
  const ExplainedLine rest = {{moves.begin() + std::ssize(solution), moves.end()}};
  return "Play might go on " +
         line_paragraph(rules, end, rest, puzzle.position.turn + solution.size(), Length::brief)
             .moves +
         ". " + text;
}

// "Not 1. a7?, which loses to 1... g4 2. g1 f4xa7." or "Ada played 1. a7?, which only draws after
// 1... g4.", and then the reason.
std::string try_text(const SheetPuzzle& entry) {
  const Position& position = entry.puzzle.position;
  const Try& tempting = entry.puzzle.tempting;
  const std::string move =
      numbered_line({move_name(entry.rules, position, tempting.move) + "?"}, position.turn);
  const bool loses = tempting.outcome == Outcome::loss;
  const std::string text = (entry.player.empty() ? "Not " : entry.player + " played ") + move +
                           (loses ? ", which loses" : ", which only draws");
  const auto [reason, line] = line_paragraph(entry.rules, play(position, tempting.move),
                                             tempting.refutation, position.turn + 1, Length::brief);
  if (line.empty()) return text + ".";
  return text + (loses ? " to " : " after ") + line + (reason.empty() ? "." : ". " + reason);
}

constexpr std::size_t sheet_columns = 80;

// The board, with the task beside its first lines, and the position below it.
std::string puzzle_text(const SheetPuzzle& entry, std::size_t number) {
  const Puzzle& puzzle = entry.puzzle;
  std::vector<std::string> beside = {fmt::format("Puzzle {}", number), task_text(puzzle) + ".",
                                     effort_text(puzzle)};
  for (const std::string& note : position_notes(entry)) beside.push_back(note);
  const std::string board = draw_board(entry.rules, puzzle.position);
  std::vector<std::string_view> lines = words(board, "\n");
  lines.resize(std::max(lines.size(), beside.size()));
  std::string text;
  std::size_t row = 0;
  for (const std::string_view line : lines) {
    text += row < beside.size()
                ? fmt::format("{:<{}}   {}\n", line, lines.front().size(), beside[row++])
                : fmt::format("{}\n", line);
  }
  text += "Position: " + fen(entry.rules, puzzle.position) + "\n";
  return text + "Rules:    " + describe(entry.rules) + "\n";
}

}  // namespace

std::string notation_key(const Sheet& sheet) {
  const auto any = [&](const auto& holds) {
    return std::ranges::any_of(sheet, holds, &SheetPuzzle::rules);
  };
  // Every board has the inner ring, but not every one the middle ring.
  const bool small = any([](const Rules& rules) { return rules.board().places(middle_ring) == 0; });
  const bool may_decline = any([](const Rules& rules) { return rules.capture_optional; });
  return fmt::format("{0} places a stone, {0}-d5 moves it, and x{1} takes the stone on {1}.{2}",
                     small ? "d4" : "d6", small ? "e4" : "f4",
                     may_decline ? " x- takes none." : "");
}

std::string task_text(const Puzzle& puzzle) {
  return colour_name(puzzle.position.turn) +
         (puzzle.kind == PuzzleKind::win ? " to move and win" : " to move and draw");
}

std::string effort_text(const Puzzle& puzzle) {
  return fmt::format("Find {}. Difficulty {}{}.",
                     counted((puzzle.solution.moves.size() + 1) / 2, "move", "moves"),
                     puzzle.difficulty, puzzle.difficulty == highest_difficulty ? "+" : "");
}

std::vector<std::string> position_notes(const SheetPuzzle& entry) {
  const Position& position = entry.puzzle.position;
  std::vector<std::string> notes;
  if (!subspace_of(position).moving_phase()) notes.push_back(hands_text(position));
  for (const Colour side : {white, black}) {
    const int hand = position.hands[side];
    if (entry.rules.may_slide(hand) && entry.rules.may_fly(count(position.stones[side]), hand)) {
      notes.push_back(colour_name(side) + " may fly.");
    }
  }
  if (const int limit = limit_in(entry.rules, position); limit > 0) {
    notes.push_back(fmt::format("No-progress count: {} of {}.", position.quiet_plies, limit));
  }
  return notes;
}

std::string solution_text(const SheetPuzzle& entry) {
  const Puzzle& puzzle = entry.puzzle;
  std::vector<std::string> names = line_names(entry.rules, puzzle.position, puzzle.solution.moves);
  names.front() += "!";
  return numbered_line(names, puzzle.position.turn);
}

std::string solution_comment(const SheetPuzzle& entry) {
  return end_of_line_text(entry.rules, entry.puzzle) + win_text(entry.rules, entry.puzzle) +
         try_text(entry) + (entry.source.empty() ? "" : " From " + entry.source + ".");
}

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
                   notation_key(sheet) + "\n\n" + solutions);
}

}  // namespace merels
