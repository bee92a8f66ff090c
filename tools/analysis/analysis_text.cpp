// The wording of `probe`.
#include <fmt/format.h>

#include <utility>

#include "game/notation/notation.hpp"
#include "game/notation/text.hpp"
#include "tools/analysis/analysis.hpp"
#include "tools/analysis/verdict.hpp"
#include "tools/io/advice.hpp"
#include "tools/io/output.hpp"

namespace merels {
namespace {

bool placing(const Position& position) { return !subspace_of(position).moving_phase(); }

std::string turn_text(const Position& position) {
  std::string text = colour_name(position.turn);
  text += position.pending_captures == 0
              ? " to move"
              : " to take " + counted(position.pending_captures, "stone", "stones");
  if (placing(position)) {
    text +=
        fmt::format("; in hand: White {}, Black {}", position.hands[white], position.hands[black]);
  }
  if (position.quiet_plies > 0)
    text += "; " + plies_text(position.quiet_plies) + " without progress";
  return text;
}

std::string standing_text(const Rules& rules, const Analysis& analysis) {
  std::string text = value_text(analysis.position, analysis.value, analysis.limit);
  if (analysis.limit && stands(analysis.position, analysis.value, *analysis.limit) == true) {
    text += ", within the limit of " + plies_text(*analysis.limit);
  }
  const std::string end = ending_text(rules, analysis.position);
  return end.empty() ? text : text + ". " + end + ".";
}

std::string moves_text(const Rules& rules, const Analysis& analysis) {
  if (analysis.moves.empty()) return "";
  std::string text =
      fmt::format("\n{}, with the value for {}:\n", counted(analysis.moves.size(), "move", "moves"),
                  colour_name(analysis.position.turn));
  for (const RankedMove& ranked : analysis.moves) {
    text += fmt::format("  {:<12} {}{}\n", move_name(rules, analysis.position, ranked.move),
                        value_text(analysis.position, ranked.value, analysis.limit),
                        ranked.ends_game ? " (ends the game)" : "");
  }
  return text;
}

// Says what the tables that are missing would have added.
std::string notes_text(const Database& database, const Analysis& analysis) {
  std::string text;
  const Value& value = analysis.value;
  if (value.outcome != Outcome::draw && !value.dtc) {
    const TableId dtc = {subspace_of(analysis.position), defender, Metric::dtc};
    text += fmt::format(
        "\nThe database has no distances here: the first moves shown keep the value but may not "
        "make progress{}.\nAdd distances with: {}\n",
        analysis.limit ? ", and the limit cannot be checked" : "",
        command_for(missing_from(database.store(), database.rules(), dtc)));
  } else if (value.outcome != Outcome::draw && ranking_metric(analysis.moves) == Metric::dtc) {
    text += fmt::format(
        "\nThe order rests only on the plies until a stone is placed or taken (dtc),\n"
        "so the first move is not always the {}.\n",
        value.outcome == Outcome::win ? "quickest win" : "longest defence");
  }
  if (!analysis.moves.empty() && analysis.moves.back().value.outcome == Outcome::unknown) {
    text += fmt::format(
        "\nSome values are unknown: {}\n",
        with_advice(database.missing_table(play(analysis.position, analysis.moves.back().move))));
  }
  return text;
}

// "1... a7-d7 2. g7-g4 b6-d6", in rows that fit a terminal.
std::string numbered_moves(const std::vector<std::string>& moves, int plies_before) {
  std::string text;
  std::string row = " ";
  for (std::size_t i = 0; i < moves.size(); ++i) {
    const std::size_t ply = i + plies_before;
    if (ply % 2 == 0 && row.size() > 64) text += std::exchange(row, " ") + "\n";
    if (ply % 2 == 0 || i == 0)
      row += fmt::format(" {}{}", ply / 2 + 1, ply % 2 == 0 ? "." : "...");
    row += " " + moves[i];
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
  return fmt::format("\n{}, {}:\n{}{}.\n", line_heading(analysis.value.outcome, line.guide),
                     plies_text(static_cast<int>(line.moves.size())),
                     numbered_moves(line.moves, analysis.plies_before), end);
}

}  // namespace

std::string analysis_text(const Database& database, const Analysis& analysis) {
  const Rules& rules = database.rules();
  const Position& position = analysis.position;
  std::string text = fmt::format("{}\nPosition: {}\nRules:    {}\nTurn:     {}\nValue:    {}\n",
                                 draw_board(rules, position), fen(rules, position), describe(rules),
                                 turn_text(position), standing_text(rules, analysis));
  text += moves_text(rules, analysis) + notes_text(database, analysis);
  if (analysis.line && !analysis.moves.empty()) text += line_text(rules, analysis, *analysis.line);
  return text;
}

}  // namespace merels
