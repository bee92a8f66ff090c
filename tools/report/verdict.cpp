#include "tools/report/verdict.hpp"

#include "game/notation/notation.hpp"
#include "system/text.hpp"
#include "tools/report/advice.hpp"

namespace merels {

std::string ending_text(const Rules& rules, const Position& position) {
  return ending_text(rules, position, limits_of(rules).draw(rules, {&position, 1}));
}

std::string ending_text(const Rules& rules, const Position& position, Draw draw) {
  if (draw == Draw::repetition) return "Drawn by repetition";
  if (draw == Draw::no_progress) return "Drawn by the no-progress limit";
  const std::string mover = colour_name(position.turn);
  const Ending end = ending(rules, position);
  if (end == Ending::too_few_stones) return mover + " has fewer than three stones and has lost";
  if (end == Ending::blocked) return mover + " has no move and has lost";
  return end == Ending::full_board ? "The board is full, which is a draw" : "";
}

std::string value_text(const Position& position, const Value& value) {
  std::string text = to_string(value.outcome);
  if (value.dtw) text += " in " + plies_text(*value.dtw);
  if (value.dtc > 0 && subspace_of(position).moving_phase()) {
    text += ", next capture in " + plies_text(*value.dtc);
  }
  return text;
}

std::string value_text(const Position& position, const CheckedValue& checked,
                       const DrawRules& draws) {
  std::string text = value_text(position, checked.value);
  if (!checked.stands) text += ", but perhaps a draw under " + describe(draws);
  if (checked.stands == false) text += ", but a draw under " + describe(draws);
  return text;
}

Style outcome_style(Outcome outcome) {
  if (outcome == Outcome::win) return Style::green;
  if (outcome == Outcome::loss) return Style::red;
  return outcome == Outcome::draw ? Style::yellow : Style::bold;
}

std::string doubt_text(const Rules& rules, const DrawRules& draws) {
  std::string text = doubt_message(draws);
  const Rules limited = with_limits(rules, draws);
  if (limited == rules) return text;
  return text + "; make tables that do with: merels solve" + rules_argument(limited);
}

std::string start_value_text(const Value& value) {
  return "Value of the start position: " + to_string(value.outcome) +
         (value.dtw ? " in " + plies_text(*value.dtw) : "");
}

}  // namespace merels
