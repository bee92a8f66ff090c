#include "tools/report/season/season_report.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "game/notation/move_names.hpp"
#include "game/notation/notation.hpp"
#include "system/io/output.hpp"
#include "system/io/terminal.hpp"
#include "system/text.hpp"
#include "tools/report/verdict.hpp"

namespace merels {
namespace {

constexpr std::size_t season_columns = 80;

// This is what the numbers leave of a line. A longer name gets a line of its own.
constexpr std::size_t widest_name = 17;

std::string rate_text(const MoveCount& count) {
  const std::optional<double> rate = count.per_hundred();
  return rate ? fmt::format("{:.1f}", *rate) : "-";
}

// fmt pads by the columns that a text takes, so a name that gets no padding is too wide.
std::string name_cell(const std::string& name, std::size_t width) {
  const std::string padded = fmt::format("{:<{}}", name, width);
  return padded == name ? name + "\n" + std::string(width, ' ') : padded;
}

std::string standing_row(const Standing& row, std::size_t width) {
  // With no move to judge, a count of 0 would read as faultless play.
  const auto count_text = [&](std::int64_t count) {
    return row.both_phases().moves == 0 ? "-" : std::to_string(count);
  };
  return name_cell(printable(row.name()), width) +
         fmt::format("{:>5} {:>4} {:>5} {:>4} {:>6.1f} {:>8} {:>6} {:>5} {:>5} {:>5}\n",
                     row.score.games(), row.score.wins, row.score.draws, row.score.losses,
                     row.score.points(), rate_text(row.placing), rate_text(row.moving),
                     rate_text(row.both_phases()), count_text(row.wins_let_slip),
                     count_text(row.draws_given_away));
}

std::string standings_notes(const std::vector<Standing>& standings) {
  std::vector<std::string> notes = {
      "A mistake is a move that lets a win slip, or turns a draw into a loss."};
  const auto unfinished = [](const Standing& row) { return row.score.unfinished > 0; };
  if (std::any_of(standings.begin(), standings.end(), unfinished)) {
    notes.emplace_back("Games without a result count only under Games.");
  }
  std::int64_t unknown = 0;
  std::set<std::string> rules;
  for (const Standing& row : standings) {
    rules.insert(row.rules.begin(), row.rules.end());
    unknown += row.unknown_moves;
    if (row.spellings.size() == 1) continue;
    notes.push_back(fmt::format("{} is also written {}.", row.name(),
                                listed({row.spellings.begin() + 1, row.spellings.end()}, "or")));
  }
  if (unknown > 0) {
    notes.push_back("Tables are missing, so the mistakes leave out " +
                    counted(unknown, "move", "moves") + ".");
  }
  if (!rules.empty()) notes.push_back(fmt::format("Rules: {}", fmt::join(rules, " and ")));
  std::string text;
  for (const std::string& note : notes) text += wrapped(note, season_columns);
  return text;
}

std::string played_text(const Opening& opening) {
  std::vector<std::string> moves;
  for (const WrongMove& wrong : opening.played) {
    moves.push_back(fmt::format("{} ({}{})", move_name(opening.rules, opening.position, wrong.move),
                                wrong.outcome == Outcome::loss ? "loses" : "only draws",
                                wrong.times > 1 ? fmt::format(", {} times", wrong.times) : ""));
  }
  return fmt::format("{}", fmt::join(moves, ", "));
}

std::string opening_text(const Opening& opening) {
  const Rules& rules = opening.rules;
  const auto field = [](std::string_view name, const std::string& text) {
    return wrapped(text, season_columns, fmt::format("{:<10}", name));
  };
  std::string text = draw_board(rules, opening.position);
  if (opening.line && !opening.line->empty()) {
    text += field("After:",
                  numbered_line(line_names(rules, start_position(rules), *opening.line), white));
  }
  text += "Position: " + fen(rules, opening.position) + "\n";
  text += field("Rules:", describe(rules));
  text += field("Played:", played_text(opening));
  const std::string holding = listed(choice_names(rules, opening.position, opening.holding), "or");
  text += field(opening.outcome == Outcome::win ? "Wins:" : "Draws:",
                holding.empty() ? "unknown" : holding);
  return text + fmt::format("First in: {}, game {}\n", printable_line(opening.file), opening.game);
}

}  // namespace

std::string standings_text(const std::vector<Standing>& standings) {
  std::size_t width = std::string_view("Player").size();
  for (const Standing& row : standings) width = std::max(width, row.name().size());
  width = std::min(width, widest_name) + 1;
  std::string text = fmt::format(
      "{0:{2}}{0:30}Mistakes / 100 moves  Given away\n"
      "{1:{2}}Games  Won Drawn Lost Points  Placing Moving   All  Wins Draws\n",
      "", "Player", width);
  for (const Standing& row : standings) text += standing_row(row, width);
  return printable(text + "\n" + standings_notes(standings));
}

std::string openings_text(const Standing& standing) {
  if (standing.openings.empty()) {
    return printable("\n" + standing.name() + " made no known mistake while placing.\n");
  }
  std::string text;
  for (const Opening& opening : standing.openings) {
    text += fmt::format("\n{}, as {}, went wrong here in {} of {}:\n\n{}", standing.name(),
                        colour_name(opening.position.turn), opening.mistakes,
                        counted(opening.reached, "game", "games"), opening_text(opening));
  }
  return printable(text);
}

std::string doubt_about_result(const Review& review) {
  const Outcome counted = counted_result(review);
  const Outcome on_board = review.result_on_board();
  if (on_board != Outcome::unknown && on_board != counted) {
    return "the stated result " + review.record.result() +
           " is counted, but the moves say otherwise: " +
           ending_text(review.rules, review.last, review.drawn);
  }
  const std::string tag = review.record.tag("Result").value;
  if (counted == Outcome::unknown && tag.find_first_not_of("*?- ") != std::string::npos) {
    return "the result " + quote(tag) +
           " is not 1-0, 0-1 or 1/2-1/2, so the game counts as unfinished";
  }
  return "";
}

}  // namespace merels
