// Ranks moves under the draw rules that an engine's client enforces, which the tables do not
// include.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "db/query/database.hpp"

namespace merels {

// Which occurrences of a position count towards a draw by threefold repetition.
enum class Repetition : std::uint8_t {
  off,
  every_position,
  after_quiet_moves,  // as in Sanmill: not the start, nor just after a placement or capture
};

struct DrawRules {
  int limit = 0;          // plies without a placement or capture; 0 for none
  int endgame_limit = 0;  // the same, once a side has three stones
  Repetition repetition = Repetition::off;

  // The tighter of the limits that apply in a position; 0 for none.
  [[nodiscard]] int limit_in(const Position& position) const;

  // Whether the game is drawn at its last position. `game` lists its positions in order.
  [[nodiscard]] bool draw(std::span<const Position> game) const;
};

// A move with its value in the tables, and its outcome under the draw rules.
struct EngineMove : RankedMove {
  Outcome outcome = Outcome::unknown;
};

// The moves from the last position of a game, best first under the draw rules. The search looks
// ahead only to the next capture for the limits, and only to the reply for repetition.
std::vector<EngineMove> rank_under_draw_rules(const Database& database, const DrawRules& draws,
                                              const std::vector<Position>& game, Order order);

}  // namespace merels
