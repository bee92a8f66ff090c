// Reads the position that Gévay and Danner's Malom puts on the clipboard: a list of values, which
// begins with the 24 points (-1 empty, 0 White, 1 Black) and ends in "malom" or "malom2".
#include <algorithm>
#include <vector>

#include "game/notation/notation.hpp"
#include "game/notation/position_format.hpp"
#include "system/error.hpp"
#include "system/text.hpp"

namespace merels {
namespace {

// The indexes of the values. White's count comes before Black's.
constexpr std::size_t side_value = 24;
constexpr std::size_t phase_value = 27;
constexpr std::size_t placed_value = 28;
constexpr std::size_t on_board_value = 30;
constexpr std::size_t capture_value = 32;
constexpr std::size_t no_progress_value = 34;  // Older files end before it.

// A list of other numbers has no -1.
bool is_malom(std::string_view text) {
  return (begins_with_board(text, "-01,; \t\"") && text.find("-1") != std::string_view::npos) ||
         text.ends_with(",malom") || text.ends_with(",malom2");
}

// Malom writes commas, and a spreadsheet that saves the list may change them.
std::vector<std::string_view> malom_values(std::string_view text) {
  std::vector<std::string_view> values = words(text, ",; \t\"");
  const bool current = values.size() == 38 && values.back() == "malom2";
  const bool older = values.size() >= 34 && values.size() <= 36 && values.back() == "malom";
  if (!current && !older) {
    refuse(
        "a Malom position has 38 values that end in malom2, or 34 to 36 that end in malom; this "
        "has " +
        std::to_string(values.size()));
  }
  return values;
}

Colour read_malom_colour(std::string_view value, const std::string& what) {
  if (value != "0" && value != "1")
    refuse(what + " is 0 for White or 1 for Black, not " + quote(value));
  return value == "0" ? white : black;
}

// The text does not say which of Malom's games it is from, but the phase can show a wrong guess.
void check_malom_phase(const Rules& rules, const Position& position, std::string_view phase) {
  if (rules.move_while_placing || position.pending_captures > 0) return;
  const bool placing = position.hands[white] + position.hands[black] > 0;
  if (phase == (placing ? "2" : "1")) {
    refuse("the Malom position's phase, " + quote(phase) +
           ", does not fit its placed stones under the rules '" + describe(rules) + "'");
  }
}

Position read_malom(const Rules& rules, std::string_view text) {
  const std::vector<std::string_view> values = malom_values(text);
  constexpr PointOrder order = rings_from_place(7);
  Position position = {.turn = read_malom_colour(values[side_value], "Malom's side to move")};
  for (int i = 0; i < ring_point_count; ++i) {
    if (values[i] == "-1") continue;
    position.stones[read_malom_colour(values[i], "a stone in Malom")] |= only(Point{order.at(i)});
  }
  for (const Colour colour : {white, black}) {
    check_stone_count(values[on_board_value + colour], position.stones[colour], colour_name(colour),
                      "the Malom position");
    // Malom has no game with fewer stones than the standard one.
    const int stones = std::max(rules.stones[colour], Rules().stones[colour]);
    position.hands[colour] = hand_after_placing(values[placed_value + colour], stones, colour);
  }
  const std::string capture = lower_case(values[capture_value]);
  if (capture != "true" && capture != "false") {
    refuse("Malom's pending capture is True or False, not " + quote(values[capture_value]));
  }
  position.pending_captures = capture == "true" ? 1 : 0;
  // Some files have a negative count, which is read as 0.
  if (no_progress_value + 1 < values.size() &&
      parse_integer(values[no_progress_value]).value_or(0) >= 0) {
    position.quiet_plies = read_count(values[no_progress_value], "the no-progress count");
  }
  check_malom_phase(rules, position, values[phase_value]);
  return position;
}

}  // namespace

const PositionFormat malom_positions = {Format::malom, is_malom, read_malom};

}  // namespace merels
