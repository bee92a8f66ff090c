// A plain search forwards from the start, on game/ alone: the oracle for reachable positions.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <vector>

#include "game/position.hpp"
#include "tests/solver/reference/reference_index.hpp"

namespace merels {

// It tells the colours apart, and includes the positions in which the mover has two stones.
class ReferenceSearch {
 public:
  explicit ReferenceSearch(const Rules& rules);

  // Whether a position without a pending capture arises, with these very colours.
  [[nodiscard]] bool reached(const Position& position) const;

  // Counts every arrangement that arises.
  [[nodiscard]] std::uint64_t positions() const { return positions_; }

 private:
  using Key = std::array<int, 5>;  // the side to move, and the stones on the board and in hand
  static constexpr int never = 255;

  struct Table {
    ReferenceIndex index;
    std::vector<std::uint8_t> least_quiet_plies;  // by slot
  };

  static Key key_of(const Position& position);

  // Returns whether the position is new, or has a lower no-progress count than before.
  bool note(const Position& position);

  Rules rules_;
  std::map<Key, Table> tables_;
  std::uint64_t positions_ = 0;
};

}  // namespace merels
