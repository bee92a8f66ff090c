// The game-theoretic value of a position.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "system/text.hpp"

namespace merels {

// The result of best play, for the side to move.
enum class Outcome : std::uint8_t { loss, draw, win, unknown };

// The same result, seen by the other side.
constexpr Outcome opposite(Outcome outcome) {
  if (outcome == Outcome::win) return Outcome::loss;
  return outcome == Outcome::loss ? Outcome::win : outcome;
}

// What a position is worth with best play: the winner minimises the distance, and the loser
// maximises it. A distance is absent for a draw, and where it is not known.
struct Value {
  Outcome outcome = Outcome::unknown;
  std::optional<int> dtc = {};  // plies to the next capture or placement, inclusive, or the end
  std::optional<int> dtw = {};  // plies to the end of the game

  bool operator==(const Value&) const = default;
};

inline std::string plies_text(int plies) { return counted(plies, "ply", "plies"); }

}  // namespace merels
