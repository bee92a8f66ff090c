#include "game/notation/actions.hpp"

#include <string>

#include "game/notation/notation.hpp"
#include "system/error.hpp"
#include "system/per_thread.hpp"

namespace merels {

void check_actions_fit(const Rules& rules) {
  check_format_shows_board(Format::openspiel, rules);
  if (rules.capture_optional) {
    refuse("OpenSpiel's actions cannot show a declined capture, which --capture may allows");
  }
}

Position play_action(const Rules& rules, const Position& position, int action) {
  check_actions_fit(rules);
  auto& moves = per_thread<std::vector<Move>>();
  legal_moves(rules, position, moves);
  bool legal = false;
  for (const Move& move : moves) {
    for_each_first_action(rules, position, move,
                          [&](int first) { legal = legal || first == action; });
  }
  if (!legal) {
    refuse("the action " + std::to_string(action) + " is not legal in " + fen(rules, position));
  }
  const Move part = points_of_action(action);
  if (position.pending_captures > 0) {
    return play_part(rules, position, {.taken = only(part.to)}, position.pending_captures - 1);
  }
  return play_part(rules, position, part, captures_owed(rules, position, part));
}

}  // namespace merels
