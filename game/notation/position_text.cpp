// Reads a position in any format, and checks that the rules allow it.
#include <algorithm>
#include <array>

#include "game/notation/notation.hpp"
#include "game/notation/position_format.hpp"
#include "game/notation/remarks.hpp"
#include "system/error.hpp"
#include "system/text.hpp"

namespace merels {
namespace {

std::string stones_text(int stones) { return counted(stones, "stone", "stones"); }

constexpr std::array position_formats = {&sanmill_positions, &gbgp_positions,    &mfen_positions,
                                         &malom_positions,   &nmm_llm_positions, &bologna_positions,
                                         &course_positions};

const PositionFormat& format_of_position(std::string_view text, Format named) {
  for (const PositionFormat* format : position_formats) {
    if (format->format == named) return *format;
  }
  for (const PositionFormat* format : position_formats) {
    if (format->recognises(text)) return *format;
  }
  // The readers of the two usual formats can say more about what is wrong.
  if (text.find('/') != std::string_view::npos) return sanmill_positions;
  if (text.find(':') != std::string_view::npos) return gbgp_positions;
  refuse(quote(text) +
         " is not a position: give start, a Sanmill FEN, or a position of GBGP, MFEN, Malom, "
         "NMM_LLM, the Bologna data set or a course");
}

// Every lookup checks its position, so the messages are built out of line.
[[noreturn, gnu::noinline]] void refuse_lazily(const auto& message) { refuse(message()); }

void check_pending_captures(const Rules& rules, const Position& position) {
  const auto owes = [&] {
    return colour_name(position.turn) + " has " +
           counted(position.pending_captures, "capture", "captures") + " to make";
  };
  if (position.pending_captures > rules.captures_for(2)) {
    refuse_lazily(
        [&] { return owes() + ", which the rules '" + describe(rules) + "' never allow"; });
  }
  if (rules.board().in_mills(position.stones[position.turn]) == 0) {
    refuse_lazily([&] { return owes() + ", but no mill"; });
  }
  if (rules.takeable(position.stones[opponent(position.turn)]) == 0) {
    refuse_lazily([&] { return owes() + ", but no stone can be taken"; });
  }
}

}  // namespace

int parse_hand(std::string_view number, Colour colour) {
  return read_count(number, colour == white ? "White's hand" : "Black's hand");
}

bool names_start(std::string_view text) {
  constexpr std::string_view uci_word = "startpos";
  return text.size() <= uci_word.size() &&
         (lower_case(text) == "start" || lower_case(text) == uci_word);
}

bool looks_like_position(std::string_view text) {
  return std::ranges::any_of(
      position_formats, [&](const PositionFormat* format) { return format->recognises(text); });
}

Position parse_position(const Rules& rules, std::string_view text, Format format) {
  constexpr std::size_t longest_position = 1000;
  const std::string bare = without_remarks(text);
  if (bare.size() > longest_position) refuse("a position may have at most 1000 bytes");
  if (names_start(bare)) return start_position(rules);
  if (bare.empty()) refuse(quote(trimmed(text)) + " is not a position");
  const PositionFormat& found = format_of_position(bare, format);
  check_format_shows_board(found.format, rules);
  const Position position = found.read(rules, bare);
  check_position(rules, position);
  return position;
}

Position parse_position(const Rules& rules, std::string_view text) {
  return parse_position(rules, text, Format::any);
}

void check_position(const Rules& rules, const Position& position) {
  if (const Points shared = position.stones[white] & position.stones[black]; shared != 0) {
    refuse_lazily([=] { return "both sides have a stone on " + point_name(*Each(shared)); });
  }
  check_points(rules, position.occupied());
  const std::array on_board = {count(position.stones[white]), count(position.stones[black])};
  for (const Colour colour : {white, black}) {
    if (position.hands[colour] <= rules.stones[colour] - on_board[colour]) continue;
    refuse_lazily([&] {
      return colour_name(colour) + " has too many stones: " + std::to_string(on_board[colour]) +
             " on the board and " + std::to_string(position.hands[colour]) +
             " in hand, in a game of " + std::to_string(rules.stones[colour]);
    });
  }
  // While a capture is pending, the hands are already those of the next ply.
  const bool pending = position.pending_captures > 0;
  const Colour other = opponent(position.turn);
  if (!rules.hands_possible(position.hands, pending ? other : position.turn)) {
    refuse_lazily([&] {
      return "hands of " + std::to_string(position.hands[white]) + " (White) and " +
             std::to_string(position.hands[black]) + " (Black) cannot occur with " +
             colour_name(position.turn) + (pending ? " to capture" : " to move");
    });
  }
  if (pending) {
    check_pending_captures(rules, position);
  } else if (const int left = on_board[other] + position.hands[other]; left < fewest_stones) {
    refuse_lazily([&] {
      return colour_name(other) + " has only " + stones_text(left) +
             ", board plus hand, so the game was over before " + colour_name(position.turn) +
             "'s turn";
    });
  }
}

}  // namespace merels
