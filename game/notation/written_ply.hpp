// One turn as it was written: reading it, playing it, and saying why it is illegal.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "game/position.hpp"

namespace merels {

// It may be illegal, or lack its captures.
struct WrittenPly {
  Point from = no_point;
  Point to = no_point;
  std::vector<Point> taken = {};  // in order

  [[nodiscard]] Move move() const;
};

// From plain spelling: "g4-g7xf4", "xf4", or by PlayOK's numbers "15-3x14". Throws Error.
WrittenPly read_ply(std::string_view ply);

// Whether a turn may close a mill and leave its captures pending.
enum class Captures : std::uint8_t { required, may_follow };

// Only the very last move of a list may leave its captures pending. `ply` counts from 0.
constexpr Captures captures_at(std::size_t ply, std::size_t plies) {
  return ply + 1 < plies ? Captures::required : Captures::may_follow;
}

// The position after the turn. Throws the Error that says why it is illegal.
Position play_ply(const Rules& rules, Position position, const WrittenPly& turn, Captures captures);

}  // namespace merels
