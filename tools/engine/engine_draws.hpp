// The draw rules that an engine's client keeps and the tables do not hold.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "db/query/database.hpp"

namespace merels {

// Which positions count as occurrences, of which the third is a draw.
enum class Repetition : std::uint8_t {
  off,
  every_position,
  after_quiet_moves,  // Sanmill's way: not the first, nor one just after a placement or capture
};

struct DrawRules {
  int limit = 0;          // plies without a placement or capture; 0 for none
  int endgame_limit = 0;  // the same, once a side has three stones
  Repetition repetition = Repetition::off;

  // The tighter of the limits that apply in a position; 0 for none.
  [[nodiscard]] int limit_in(const Position& position) const;

  // Whether they draw the game, which is its positions in order, at its last position.
  [[nodiscard]] bool draw(std::span<const Position> game) const;
};

// A move with its value in the tables, and the outcome that is left of it under the draw rules.
struct EngineMove {
  Move move = {};
  Value value = {};
  Outcome outcome = Outcome::unknown;
};

// The moves from the last position of a game, best first under the draw rules. These are followed
// as far as the capture after the move, and for repetition, as far as the reply.
std::vector<EngineMove> rank_under_draw_rules(const Database& database, const DrawRules& draws,
                                              const std::vector<Position>& game);

}  // namespace merels
