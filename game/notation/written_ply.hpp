// Reads one ply as someone wrote it, and plays it or says why it is illegal.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "game/position.hpp"

namespace merels {

// The points that a ply names. Unlike a Move, it may be illegal or lack its captures.
struct WrittenPly {
  Point from = no_point;
  Point to = no_point;
  std::vector<Point> taken = {};  // in the order of writing
  bool declines = false;          // it ends in "x-"
  bool by_number = false;         // it has one of PlayOK's numbers

  [[nodiscard]] Move move() const;
};

// Reads plain spelling: "g4-g7xf4", "xf4", "g7x-", or by PlayOK's numbers "15-3x14". Throws Error.
WrittenPly read_ply(std::string_view ply);

// The plain spelling, with the points by name.
std::string ply_name(const WrittenPly& written);

// Whether a ply may close a mill and leave its captures pending.
enum class Captures : std::uint8_t { required, may_follow };

// Only the very last move of a list may leave its captures pending. `ply` counts from 0.
constexpr Captures captures_at(std::size_t ply, std::size_t plies) {
  return ply + 1 < plies ? Captures::required : Captures::may_follow;
}

// The position after the ply. Throws the Error that says why it is illegal.
Position play_ply(const Rules& rules, Position position, const WrittenPly& written,
                  Captures captures);

}  // namespace merels
