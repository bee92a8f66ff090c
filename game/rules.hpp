// A rule set, and the questions whose answers depend on it.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

#include "game/board.hpp"

namespace merels {

enum Colour : std::uint8_t { white, black };

constexpr Colour opponent(Colour colour) { return colour == white ? black : white; }

// A side with fewer stones than this, board plus hand, has lost; with exactly this many it may fly.
inline constexpr int fewest_stones = 3;
inline constexpr int most_stones = 12;
inline constexpr int longest_draw_limit = 65535;

// The tighter of two no-progress limits, either of which may be 0 for none.
constexpr int tighter_limit(int a, int b) { return a == 0 || (b != 0 && b < a) ? b : a; }

// When a side with three stones, board plus hand, may move to any empty point.
enum class Flying : std::uint8_t { no, yes, empty_hand };

// When a stone that stands in a mill may be taken.
enum class MillStones : std::uint8_t { last, never, always };

// The defaults are the standard game. Each field has a switch in game/rule_table.cpp.
struct Rules {
  std::array<int, 2> stones = {9, 9};  // by colour
  Flying flying = Flying::yes;
  bool double_mill_takes_two = false;
  MillStones mill_stones = MillStones::last;
  bool diagonals = false;
  bool move_while_placing = false;
  bool full_board_draws = false;
  int draw_after = 0;  // plies without a capture or placement that draw the game; 0 for no limit
  int ending_draw_after = 0;  // the same, but only where a side has three stones
  bool capture_optional = false;
  BoardId board_id = standard_board_id;

  bool operator==(const Rules&) const = default;

  [[nodiscard]] constexpr const Board& board() const {
    return diagonals ? board_with_diagonals : named_boards[board_id].board;
  }

  [[nodiscard]] constexpr bool has_limit() const { return draw_after > 0 || ending_draw_after > 0; }

  // The no-progress limit when the weaker side has so many stones, board plus hand; 0 for none.
  [[nodiscard]] constexpr int limit_for(int weaker) const {
    return weaker <= fewest_stones ? tighter_limit(draw_after, ending_draw_after) : draw_after;
  }

  [[nodiscard]] constexpr bool may_slide(int in_hand) const {
    return in_hand == 0 || move_while_placing;
  }

  [[nodiscard]] constexpr bool has_flying() const { return may_fly(fewest_stones, 0); }

  [[nodiscard]] constexpr bool may_fly(int on_board, int in_hand) const {
    const bool allowed = flying == Flying::yes || (flying == Flying::empty_hand && in_hand == 0);
    return allowed && on_board + in_hand == fewest_stones;
  }

  // How many stones a move that closes `mills` mills takes at most.
  [[nodiscard]] constexpr int captures_for(int mills) const {
    return mills >= 2 && double_mill_takes_two ? 2 : mills >= 1 ? 1 : 0;
  }

  // Those of one side's stones that may be taken.
  [[nodiscard]] constexpr Points takeable(Points victims) const {
    const Points loose = victims & ~board().in_mills(victims);
    const bool any =
        mill_stones == MillStones::always || (mill_stones == MillStones::last && loose == 0);
    return any ? victims : loose;
  }

  // Those of the stones `taken` by a legal move that may be taken first. Taking one of two can
  // break a mill, and so decide whether the other may be taken.
  [[nodiscard]] constexpr Points takeable_first(Points victims, Points taken) const {
    Points firsts = 0;
    for (const Point first : Each(taken & takeable(victims))) {
      if ((taken & ~only(first) & ~takeable(victims ^ only(first))) == 0) firsts |= only(first);
    }
    return firsts;
  }

  [[nodiscard]] constexpr bool board_can_fill() const {
    return stones[white] + stones[black] >= board().point_count();
  }

  [[nodiscard]] constexpr bool drawn_by_full_board(int stones_on_board) const {
    return full_board_draws && stones_on_board == board().point_count();
  }

  // Whether these hands can occur with `turn` to move, whichever colour began.
  [[nodiscard]] bool hands_possible(std::array<int, 2> hands, Colour turn) const;
};

// Reads what follows --rules: a name, switches, or both, as in "no-flying --stones 5". Switches
// without a name change `base`. Throws Error unless the result is a game.
Rules parse_rules(std::string_view text, Rules base = {});

// The same game, with each switch that can never apply in it as in the standard rules.
Rules plainest(Rules rules);

// Throws Error, with the reason, unless the rules describe a game.
void check_rules(const Rules& rules);

// The nearest named rule set and the switches that differ from it, such as "no-flying --stones 5".
// parse_rules() reads it. A new rule set can change it, so it must never identify stored data.
std::string describe(const Rules& rules);

// The same from the first release's rule sets alone, so it never changes. The web board stores its
// games under this name.
std::string lasting_name(const Rules& rules);

}  // namespace merels
