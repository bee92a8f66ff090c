// Describes values and the ends of games in words, and checks a value against a no-progress limit.
#pragma once

#include <optional>
#include <string>

#include "db/query/database.hpp"

namespace merels {

// Why the game is over, such as "Black has no move and has lost". It is empty while the game goes
// on.
std::string ending_text(const Rules& rules, const Position& position);

// Whether a win or loss of the position, or of one of its moves, stands under a no-progress limit
// that the tables do not include. Returns nothing for a draw, or without a dtc.
inline std::optional<bool> stands(const Position& position, const Value& value, int limit) {
  if (!value.dtc) return std::nullopt;
  return within_limit(position, *value.dtc, limit);
}

// The value of the position or of one of its moves, such as "win in 9 plies" or "loss, next capture
// in 4 plies". Only a dtw may read "win in N", since a dtc is the wait for the next capture.
std::string value_text(const Position& position, const Value& value, std::optional<int> limit);

}  // namespace merels
