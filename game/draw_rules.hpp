// The rules that end a game in a draw because of its history: no-progress limits and repetition.
#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "game/position.hpp"

namespace merels {

// The positions of a game in order, up to the present one. It is never empty.
using History = std::span<const Position>;

// Which occurrences of a position count towards a draw by threefold repetition.
enum class Repetition : std::uint8_t {
  off,
  every_position,
  after_quiet_moves,  // as in Sanmill: not the start, nor just after a placement or capture
};

enum class Draw : std::uint8_t { none, no_progress, repetition };

struct DrawRules {
  int limit = 0;          // plies without a placement or capture; 0 for none
  int endgame_limit = 0;  // the same, once a side has three stones
  Repetition repetition = Repetition::off;
  bool limit_beats_blockade = false;  // as in Sanmill: a blockade on the limit's last ply draws

  bool operator==(const DrawRules&) const = default;

  // These rules, with the limits that are a part of `rules` where those are tighter.
  [[nodiscard]] DrawRules with_limit_of(const Rules& rules) const;

  // The tighter of the limits that apply once the weaker side has so many stones; 0 for none.
  [[nodiscard]] int limit_for(int stones) const;
  [[nodiscard]] int limit_in(const Position& position) const;

  // Whether progress that is `dtc` plies away comes before a limit draws the game.
  [[nodiscard]] bool in_time(const Position& position, int dtc) const;

  // Whether a limit has drawn the game in this position.
  [[nodiscard]] bool limit_reached(const Rules& rules, const Position& position) const;

  // How often a position has occurred in the game, as the rule on repetition counts.
  [[nodiscard]] int occurrences(History game, const Position& position) const;

  // The rule that has drawn the game at its last position, if any.
  [[nodiscard]] Draw draw(const Rules& rules, History game) const;
};

// The no-progress limits that are a part of `rules`.
constexpr DrawRules limits_of(const Rules& rules) {
  return {.limit = rules.draw_after, .endgame_limit = rules.ending_draw_after};
}

// These rules, with the limits of `draws` where those are tighter.
Rules with_limits(Rules rules, const DrawRules& draws);

// The one of the rules' own limits that applies in a position; 0 for none.
inline int limit_in(const Rules& rules, const Position& position) {
  return rules.has_limit() ? limits_of(rules).limit_in(position) : 0;
}

// Whether one of those has drawn the game.
inline bool drawn_by_limit(const Rules& rules, const Position& position) {
  return limits_of(rules).limit_reached(rules, position);
}

// Whether the ply that a move completes is a conversion. If the move only declines a pending
// capture, the count tells whether the ply has placed or taken a stone before.
constexpr bool makes_progress(const Position& position, const Move& move) {
  return move == Move() ? position.quiet_plies == 0 : move.makes_progress();
}

// Whether two positions are the same but for their no-progress counts.
constexpr bool same_board(const Position& a, const Position& b) {
  return a.stones == b.stones && a.hands == b.hands && a.turn == b.turn &&
         a.pending_captures == b.pending_captures;
}

// The positions since the last placement or capture, which are the only ones that can come again.
History since_progress(History game);

// The rules in words, such as "the limit of 100 plies" or "the rule on repetition".
std::string describe(const DrawRules& draws);

}  // namespace merels
