#include "game/draw_rules.hpp"

#include <algorithm>

#include "game/value.hpp"

namespace merels {

DrawRules DrawRules::with_limit_of(const Rules& rules) const {
  DrawRules merged = *this;
  merged.limit = tighter_limit(limit, rules.draw_after);
  merged.endgame_limit = tighter_limit(endgame_limit, rules.ending_draw_after);
  return merged;
}

int DrawRules::limit_for(int stones) const {
  return stones <= fewest_stones ? tighter_limit(limit, endgame_limit) : limit;
}

int DrawRules::limit_in(const Position& position) const {
  return limit_for(std::min(position.stones_left(white), position.stones_left(black)));
}

bool DrawRules::in_time(const Position& position, int dtc) const {
  const int plies = limit_in(position);
  // A pending capture belongs to a ply that has been counted already.
  const int counted = position.pending_captures > 0 ? 1 : 0;
  return plies == 0 || position.quiet_plies + dtc - counted <= plies;
}

bool DrawRules::limit_reached(const Rules& rules, const Position& position) const {
  if (in_time(position, 1)) return false;
  const Ending end = ending(rules, position);
  const bool blocked_in_time =
      end == Ending::blocked && !limit_beats_blockade && in_time(position, 0);
  return end != Ending::too_few_stones && !blocked_in_time;
}

int DrawRules::occurrences(History game, const Position& position) const {
  if (repetition == Repetition::off) return 0;
  const History recent = since_progress(game);
  // The first of these is the start, or comes just after a placement or capture.
  const History counted = recent.subspan(repetition == Repetition::every_position ? 0 : 1);
  return static_cast<int>(std::ranges::count_if(
      counted, [&](const Position& earlier) { return same_board(earlier, position); }));
}

Draw DrawRules::draw(const Rules& rules, History game) const {
  if (occurrences(game, game.back()) >= 3) return Draw::repetition;
  return limit_reached(rules, game.back()) ? Draw::no_progress : Draw::none;
}

Rules with_limits(Rules rules, const DrawRules& draws) {
  rules.draw_after = tighter_limit(rules.draw_after, draws.limit);
  const int in_endings = rules.limit_for(fewest_stones);
  if (tighter_limit(in_endings, draws.endgame_limit) != in_endings) {
    rules.ending_draw_after = draws.endgame_limit;
  }
  return rules;
}

History since_progress(History game) {
  std::size_t first = game.size() - 1;
  while (first > 0 && game[first].quiet_plies > 0) --first;
  return game.subspan(first);
}

std::string describe(const DrawRules& draws) {
  const int tightest = draws.limit_for(fewest_stones);
  if (tightest == 0) return "the rule on repetition";
  std::string text = "the limit of " + plies_text(tightest);
  if (draws.limit != tightest) text += " with three stones";
  if (draws.limit > tightest) text += " and " + std::to_string(draws.limit) + " with more";
  return draws.repetition == Repetition::off ? text : text + " and the rule on repetition";
}

}  // namespace merels
