#include "tools/report/review/player_summary.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "game/notation/notation.hpp"
#include "system/io/names.hpp"
#include "system/require.hpp"
#include "system/text.hpp"
#include "tools/report/review/review_text.hpp"

namespace merels {
namespace {

Outcome result_for(Colour colour, const Record& record) {
  const std::string result = record.result();
  if (result == "*") return Outcome::unknown;
  if (result == "1/2-1/2") return Outcome::draw;
  return (result == "1-0") == (colour == white) ? Outcome::win : Outcome::loss;
}

std::string kind_row(const PlayerSummary& summary, Outcome before, Outcome after) {
  std::array<int, 2> by_phase = {};
  for (const Mistake& mistake : summary.mistakes) {
    const ReviewedPly& ply = mistake.what;
    if (ply.before.outcome != before || ply.after.outcome != after) continue;
    ++by_phase.at(ply.move.from == no_point ? 0 : 1);
  }
  return fmt::format("  {:<14} {:>7} {:>7}\n", to_string(before) + " to " + to_string(after),
                     by_phase[0], by_phase[1]);
}

}  // namespace

bool PlayerSummary::plays(Colour colour, const Record& record) const {
  return same_name(record.player(colour), name);
}

void PlayerSummary::add(const Review& review, const std::string& file) {
  const Record& record = review.record;
  MERELS_REQUIRE(plays(white, record) || plays(black, record));
  ++games;
  ++results.at(static_cast<std::size_t>(result_for(plays(white, record) ? white : black, record)));
  int number = 0;
  for (const ReviewedPly& ply : review.plies) {
    ++number;
    if (!plays(ply.position.turn, record)) continue;
    ++moves;
    if (!ply.mistake()) continue;
    mistakes.push_back({file, record.number, number, review.rules, ply,
                        review.decisive_ply == number && was_decided(review)});
  }
}

std::string summary_text(const PlayerSummary& summary) {
  const auto& mistakes = summary.mistakes;
  std::string text = fmt::format(
      "{}: {}; {} won, {} drawn, {} lost, {} without a result\n{} in {}; {} decided a game\n\n",
      summary.name, counted(summary.games, "game", "games"), summary.games_with(Outcome::win),
      summary.games_with(Outcome::draw), summary.games_with(Outcome::loss),
      summary.games_with(Outcome::unknown), counted(mistakes.size(), "mistake", "mistakes"),
      counted(summary.moves, "move", "moves"),
      std::count_if(mistakes.begin(), mistakes.end(), std::mem_fn(&Mistake::decisive)));
  text += "  Mistakes       Placing  Moving\n" + kind_row(summary, Outcome::win, Outcome::draw) +
          kind_row(summary, Outcome::win, Outcome::loss) +
          kind_row(summary, Outcome::draw, Outcome::loss);
  if (!mistakes.empty()) text += "\n";
  for (const Mistake& mistake : mistakes) {
    text += fmt::format("{}, game {}, ply {}: {} {}{}\n", mistake.file, mistake.game, mistake.ply,
                        move_name(mistake.rules, mistake.what.position, mistake.what.move),
                        mistake_text(mistake.rules, mistake.what),
                        mistake.decisive ? " (decisive)" : "");
  }
  return printable(text);
}

}  // namespace merels
