#include "tools/analysis/verdict.hpp"

#include "game/notation/notation.hpp"
#include "game/text.hpp"

namespace merels {

std::string ending_text(const Rules& rules, const Position& position) {
  const std::string mover = colour_name(position.turn);
  const Ending end = ending(rules, position);
  if (end == Ending::too_few_stones) return mover + " has fewer than three stones and has lost";
  const bool blocked_in_time = end == Ending::blocked && position.quiet_plies <= rules.draw_after;
  if (drawn_by_limit(rules, position) && !blocked_in_time) return "Drawn by the no-progress limit";
  if (end == Ending::blocked) return mover + " has no move and has lost";
  return end == Ending::full_board ? "The board is full, which is a draw" : "";
}

std::string value_text(const Position& position, const Value& value, std::optional<int> limit) {
  std::string text = to_string(value.outcome);
  if (value.dtw) text += " in " + plies_text(*value.dtw);
  if (value.dtc > 0 && subspace_of(position).moving_phase()) {
    text += ", next capture in " + plies_text(*value.dtc);
  }
  if (limit && stands(position, value, *limit) == false) {
    text += ", but a draw under the limit of " + plies_text(*limit);
  }
  return text;
}

}  // namespace merels
