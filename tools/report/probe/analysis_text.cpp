#include "tools/report/probe/analysis_text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "game/notation/move_names.hpp"
#include "game/notation/notation.hpp"
#include "system/text.hpp"
#include "tools/report/advice.hpp"
#include "tools/report/explanation_text.hpp"
#include "tools/report/probe/move_list.hpp"
#include "tools/report/verdict.hpp"

namespace merels {
namespace {

bool placing(const Position& position) { return !subspace_of(position).moving_phase(); }

std::string turn_text(const Rules& rules, const Position& position) {
  std::string text = colour_name(position.turn);
  text += position.pending_captures == 0
              ? " to move"
              : " to take " + counted(position.pending_captures, "stone", "stones");
  if (position.pending_captures > 0 && rules.capture_optional) text += ", or decline";
  if (placing(position)) {
    text +=
        fmt::format("; in hand: White {}, Black {}", position.hands[white], position.hands[black]);
  }
  if (position.quiet_plies > 0)
    text += "; " + plies_text(position.quiet_plies) + " without progress";
  return text;
}

std::string standing_text(const Rules& rules, const Analysis& analysis) {
  const CheckedValue checked = analysis.checked_value();
  std::string text = value_text(analysis.position, checked, analysis.draws.value_or(DrawRules()));
  if (analysis.draws && checked.decided_and_stands() == true) {
    text += ", within " + describe(*analysis.draws);
  }
  const std::string end = ending_text(rules, analysis.position);
  return end.empty() ? text : text + ". " + end + ".";
}

void append_lines(StyledLines& lines, std::string_view text) {
  for (const std::string_view line : words(text, "\n")) lines.push_back({{std::string(line)}});
}

StyledLines fact_lines(const Rules& rules, const Analysis& analysis) {
  return {{{"Position: " + fen(rules, analysis.position)}},
          {{"Rules:    " + describe(rules)}},
          {{"Turn:     " + turn_text(rules, analysis.position)}},
          {{"Value:    " + standing_text(rules, analysis), outcome_style(analysis.value.outcome)}}};
}

// Explains the order, or says what a missing table would have added. The brief form takes one row
// of 80 columns.
struct ProbeNote {
  std::string full;
  std::string brief;
};

// Whether a drawing move is listed before one after which more replies lose.
bool pressure_overrules_counts(const std::vector<RankedMove>& moves) {
  return std::ranges::adjacent_find(moves, [](const RankedMove& a, const RankedMove& b) {
           return a.pressure && b.pressure &&
                  a.pressure->losing_replies < b.pressure->losing_replies;
         }) != moves.end();
}

std::vector<ProbeNote> probe_notes(const Database& database, const Analysis& analysis,
                                   std::size_t columns) {
  std::vector<ProbeNote> notes;
  const Value& value = analysis.value;
  if (value.outcome != Outcome::draw && !value.dtc) {
    const TableId dtc = {subspace_of(analysis.position), defender, Metric::dtc};
    const std::string warning = fmt::format(
        "The database has no distances here, so the first moves may not make progress, though they "
        "keep the value{}.",
        analysis.draws ? ". The limit cannot be checked" : "");
    notes.push_back(
        {wrapped_message(warning + " Add distances with: " +
                             command_for(missing_from(database.store(), database.rules(), dtc)),
                         columns),
         "Without distances, the first moves may not make progress (--all says more)."});
  }
  if (analysis.draws && !analysis.stands && value.dtc) {
    notes.push_back(
        {wrapped_message("Note: " + doubt_text(database.rules(), *analysis.draws), columns),
         "The tables do not include the limit (--all says more)."});
  }
  if (analysis.reachable == false) {
    const std::string note = "No game from the start can reach this position.";
    notes.push_back({wrapped(note, columns), note});
  }
  if (pressure_overrules_counts(analysis.moves)) {
    const std::string note =
        "Draws are ranked by pressure: tempting replies that lose, stones and mobility.";
    notes.push_back({wrapped(note, columns), note});
  }
  if (!analysis.moves.empty() && analysis.moves.back().value.outcome == Outcome::unknown) {
    notes.push_back({wrapped_message("Some values are unknown: " +
                                         with_advice(database.missing_table(
                                             play(analysis.position, analysis.moves.back().move))),
                                     columns),
                     "Some values are unknown, since a table is missing (--all names it)."});
  }
  return notes;
}

// What stands below the board. To fit into `rows` it gives up its blank lines, and then the full
// form of its notes.
StyledLines lines_below_board(const Database& database, const Analysis& analysis,
                              std::size_t columns, std::size_t rows) {
  const std::vector<ProbeNote> notes = probe_notes(database, analysis, columns);
  const auto lay_out = [&](bool spaced, std::string ProbeNote::*form) {
    StyledLines lines = fact_lines(database.rules(), analysis);
    if (spaced) lines.emplace(lines.begin());
    for (const ProbeNote& note : notes) {
      if (spaced) lines.emplace_back();
      append_lines(lines, note.*form);
    }
    return lines;
  };
  for (const auto form : {&ProbeNote::full, &ProbeNote::brief}) {
    for (const bool spaced : {true, false}) {
      StyledLines lines = lay_out(spaced, form);
      if (rows_taken(lines, columns) <= rows) return lines;
    }
  }
  return lay_out(false, &ProbeNote::brief);
}

// The lines of the board are faint, so that the stones and the coordinates stand out.
Style board_style(char drawn) {
  if (drawn == 'W') return Style::bold;
  if (drawn == 'B') return Style::cyan;
  return std::string_view("-|/\\").find(drawn) == std::string_view::npos ? Style::plain
                                                                         : Style::faint;
}

StyledLines board_lines(const Rules& rules, const Position& position) {
  const std::string drawing = draw_board(rules, position);
  StyledLines lines;
  for (const std::string_view row : words(drawing, "\n")) {
    StyledLine& line = lines.emplace_back();
    for (const char drawn : row) line.push_back({std::string(1, drawn), board_style(drawn)});
  }
  return lines;
}

// Writes `right` beside `left`, beginning at this column.
void put_beside(StyledLines& left, const StyledLines& right, std::size_t column) {
  left.resize(std::max(left.size(), right.size()));
  for (std::size_t row = 0; row < right.size(); ++row) {
    left[row].push_back({std::string(column - width_of(left[row]), ' ')});
    left[row].insert(left[row].end(), right[row].begin(), right[row].end());
  }
}

// The numbered moves, indented, in rows that fit 80 columns.
std::string line_rows(const std::vector<std::string>& moves) {
  std::string text;
  std::string row = " ";
  for (const std::string& move : moves) {
    if (row.size() > 64) text += std::exchange(row, " ") + "\n";
    row += " " + move;
  }
  return moves.empty() ? "" : text + row + "\n";
}

std::string line_heading(Outcome outcome, Metric guide) {
  if (outcome == Outcome::draw) return "One line that keeps the draw";
  if (guide == Metric::dtw) return "Best play";
  if (guide == Metric::dtc)
    return "Best play from capture to capture (not always the shortest win)";
  return "One line that keeps the value but may not make progress";
}

std::string line_text(const Rules& rules, const Analysis& analysis, const Line& line) {
  std::string end = ending_text(rules, line.last);
  if (line.end == LineEnd::repetition) end = "The position has repeated, and the game goes on";
  if (line.end == LineEnd::cut_short) end = "The line is cut short here, and the game goes on";
  if (line.end == LineEnd::missing_table) end = "The line stops here, since a table is missing";
  const std::vector<std::string> names = line_names(rules, analysis.position, line.plies);
  return fmt::format("{}, {}:\n{}{}.\n", line_heading(analysis.value.outcome, line.guide),
                     plies_text(static_cast<int>(names.size())),
                     line_rows(numbered_moves(names, analysis.plies_before)), end);
}

std::string why_text(const Rules& rules, const Analysis& analysis, const AskedMove& asked,
                     std::size_t columns) {
  const Position& position = analysis.position;
  const Move& move = asked.ranked.move;
  const Outcome outcome = asked.ranked.value.outcome;
  const bool kept = outcome == analysis.value.outcome;
  const char* verdict = outcome == Outcome::win ? "wins" : kept ? "keeps the draw" : "only draws";
  if (outcome == Outcome::loss) verdict = kept ? "loses, as every move does" : "loses";
  return fmt::format("{} {} {}.\n", ply_number(analysis.plies_before),
                     move_name(rules, position, move), verdict) +
         paragraphs_text(
             explanation_paragraphs(rules, position, play(position, move), asked.explanation,
                                    analysis.plies_before, Length::whole),
             2, std::min(columns, Screen().columns));
}

}  // namespace

StyledLines analysis_text(const Database& database, const Analysis& analysis,
                          const Screen& screen) {
  constexpr std::size_t gap = 3;              // between the board and the list
  constexpr std::size_t narrowest_list = 36;  // the list's heading must fit
  constexpr std::size_t widest_text = 100;    // longer lines are hard to read
  const Rules& rules = database.rules();
  const std::size_t columns = std::min(screen.columns, widest_text);
  StyledLines lines = board_lines(rules, analysis.position);
  const std::size_t moves_column = width_of(lines.front()) + gap;

  // The shell's next prompt takes a row.
  const std::size_t spare_rows = screen.rows - std::min(screen.rows, lines.size() + 1);
  const StyledLines below = lines_below_board(database, analysis, columns, spare_rows);
  const std::size_t move_rows =
      lines.size() + spare_rows - std::min(spare_rows, rows_taken(below, columns));

  if (columns >= moves_column + narrowest_list) {
    put_beside(lines, move_list(rules, analysis, columns - moves_column, move_rows), moves_column);
  } else {
    const StyledLines moves = move_list(rules, analysis, columns, move_rows);
    lines.insert(lines.end(), moves.begin(), moves.end());
  }
  lines.insert(lines.end(), below.begin(), below.end());
  if (analysis.line && !analysis.moves.empty()) {
    lines.emplace_back();
    append_lines(lines, line_text(rules, analysis, *analysis.line));
  }
  if (analysis.why) {
    lines.emplace_back();
    append_lines(lines, why_text(rules, analysis, *analysis.why, columns));
  }
  return lines;
}

}  // namespace merels
