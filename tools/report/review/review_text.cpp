#include "tools/report/review/review.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <functional>

#include "game/notation/move_names.hpp"
#include "game/notation/notation.hpp"
#include "system/io/terminal.hpp"
#include "system/text.hpp"
#include "tools/report/verdict.hpp"

namespace merels {
namespace {

// Lists the best moves as "a, b or c". A long list is cut short.
std::string alternatives(const Rules& rules, const ReviewedPly& ply) {
  constexpr std::size_t most = 8;
  std::vector<std::string> names = choice_names(rules, ply.position, ply.best);
  if (names.size() > most) {
    names.resize(most);
    names.push_back(fmt::format("{} more", ply.best.size() - most));
  }
  return listed(names, "or");
}

// A line for each mistake or illegal move in the variations, and for each that lacks values.
std::string variation_faults(const Review& review) {
  std::string text;
  for (const ReviewedVariation& variation : review.variations) {
    const auto name = [&](std::size_t at) {
      const ReviewedPly& ply = variation.plies[at];
      return move_number(review, variation.first_ply + at) + " " + ply.name(review.rules);
    };
    const std::string where =
        variation.plies.empty() ? "In a variation" : "In the variation from " + name(0);
    bool all_known = true;
    for (std::size_t at = 0; at < variation.plies.size(); ++at) {
      const ReviewedPly& ply = variation.plies[at];
      if (ply.after().outcome == Outcome::unknown) all_known = false;
      const std::string mistake = mistake_text(review.rules, ply);
      if (!mistake.empty()) text += fmt::format("{}: {} {}.\n", where, name(at), mistake);
      text += paragraphs_text(
          mistake_paragraphs(review, ply, variation.first_ply + at, Length::brief), 2);
    }
    if (!all_known) text += where + ": some values are unknown, since a table is missing.\n";
    if (variation.error) text += where + ": " + variation.error->reason + ".\n";
  }
  return text;
}

std::string decision_text(const Review& review, bool sound_variations) {
  const bool all_known = review.missing.empty() && !review.doubtful;
  if (!review.decisive_ply) {
    return fmt::format("No move{}{} {} anything away", sound_variations ? "" : " of the main line",
                       review.error ? " before the error" : "",
                       all_known ? "gave" : "is known to have given");
  }
  const std::size_t at = *review.decisive_ply - 1;
  const ReviewedPly& ply = review.plies[at];
  const char* const mistake = all_known ? "The last mistake was" : "The last known mistake was";
  return fmt::format(
      "{} at ply {}, by {}'s {} {}", review.decided() ? "The game was decided" : mistake, at + 1,
      colour_name(ply.position.turn), move_number(review, at), ply.name(review.rules));
}

std::string kind_row(const PlayerSummary& summary, Outcome before, Outcome after) {
  std::array<int, 2> by_phase = {};
  for (const Mistake& mistake : summary.mistakes) {
    const ReviewedPly& ply = mistake.what;
    if (ply.before().outcome != before || ply.after().outcome != after) continue;
    ++by_phase.at(ply.move.from == no_point ? 0 : 1);
  }
  return fmt::format("  {:<14} {:>7} {:>7}\n", to_string(before) + " to " + to_string(after),
                     by_phase[0], by_phase[1]);
}

}  // namespace

std::string game_title(const Record& record) {
  return record.player(white) + " - " + record.player(black) +
         (record.states_result() ? ", " + record.result() : "");
}

std::string rules_text(const Review& review) {
  DrawRules further = review.draws;
  if (further.limit == review.rules.draw_after) further.limit = 0;
  if (further.endgame_limit == review.rules.ending_draw_after) further.endgame_limit = 0;
  if (further.endgame_limit >= review.draws.limit && review.draws.limit > 0)
    further.endgame_limit = 0;
  const bool any = further.limit_for(fewest_stones) > 0 || further.repetition != Repetition::off;
  return describe(review.rules) + (any ? ", with " + describe(further) : "");
}

std::string closing_text(const Review& review, const std::string& separator) {
  const std::string end =
      review.error ? "The review stops here: " + review.error->reason : conclusion(review);
  if (review.plies.empty()) return end + ".";
  return decision_text(review, variation_faults(review).empty()) + "." + separator + end + ".";
}

std::string ply_value_text(const Review& review, const ReviewedPly& ply) {
  if (ply.checked_after.stands == false) return "draw, because of " + describe(review.draws);
  return value_text(ply.position, ply.checked_after, review.draws);
}

std::string mistake_text(const Rules& rules, const ReviewedPly& ply) {
  if (!ply.mistake() && !ply.doubtful_mistake()) return "";
  const Value before = ply.checked_before.stands ? ply.before() : ply.checked_before.value;
  const std::string lost =
      (ply.mistake() ? "gives away the " : "may give away the ") + to_string(before.outcome);
  return ply.best.empty() ? lost : lost + "; " + alternatives(rules, ply) + " would have held it";
}

std::string review_table(const Review& review) {
  std::string text = fmt::format("Game {}: {}\nRules:  {}\n", review.record.number,
                                 game_title(review.record), rules_text(review));
  if (!review.plies.empty()) text += "\n  Ply  Move                 Value for its player\n";
  for (std::size_t at = 0; at < review.plies.size(); ++at) {
    const ReviewedPly& ply = review.plies[at];
    const std::string name = ply.name(review.rules);
    text += fmt::format("{:>5}  {:<6} {:<13} {}\n", at + 1, move_number(review, at),
                        name + (ply.mistake() ? "?" : ""), ply_value_text(review, ply));
    const std::string mistake = mistake_text(review.rules, ply);
    if (!mistake.empty()) text += fmt::format("{:14}{}\n", "", mistake);
    const ReviewedPly* const before = at > 0 ? &review.plies[at - 1] : nullptr;
    text += paragraphs_text(mistake_paragraphs(review, ply, at, Length::brief, before), 14);
  }
  text += "\n";
  const std::string faults = variation_faults(review);
  if (!faults.empty()) text += faults + "\n";
  return printable(text + closing_text(review, "\n") + "\n");
}

std::string summary_text(const std::string& name, const PlayerSummary& summary) {
  const auto& mistakes = summary.mistakes;
  std::string text = fmt::format(
      "{}: {}; {} won, {} drawn, {} lost, {} without a result\n{} in {}; {} decided a game\n\n",
      name, counted(summary.score.games(), "game", "games"), summary.score.wins,
      summary.score.draws, summary.score.losses, summary.score.unfinished,
      counted(mistakes.size(), "mistake", "mistakes"), counted(summary.moves, "move", "moves"),
      std::count_if(mistakes.begin(), mistakes.end(), std::mem_fn(&Mistake::decisive)));
  text += "  Mistakes       Placing  Moving\n" + kind_row(summary, Outcome::win, Outcome::draw) +
          kind_row(summary, Outcome::win, Outcome::loss) +
          kind_row(summary, Outcome::draw, Outcome::loss);
  if (!mistakes.empty()) text += "\n";
  for (const Mistake& mistake : mistakes) {
    text += fmt::format("{}, game {}, ply {}: {} {}{}\n", mistake.file, mistake.game, mistake.ply,
                        mistake.what.name(mistake.rules), mistake_text(mistake.rules, mistake.what),
                        mistake.decisive ? " (decisive)" : "");
    const std::string& reason = mistake.what.explanation.refutation.reason.sentence;
    if (!reason.empty()) text += wrapped(reason, 80, "  ");
  }
  return printable(text);
}

}  // namespace merels
