// Subspaces: the sets of positions that share their stone counts, and the moves between them.
#pragma once

#include <algorithm>
#include <compare>
#include <string>
#include <vector>

#include "game/position.hpp"

namespace merels {

// The stones on the board and in hand, seen from the side to move, so that colour plays no part.
struct Subspace {
  int mover_board = 0;
  int other_board = 0;
  int mover_hand = 0;
  int other_hand = 0;

  bool operator==(const Subspace&) const = default;
  std::strong_ordering operator<=>(const Subspace&) const = default;

  // number() is a unique small id, with a hexadecimal digit for each count: 8-7-1-0 is 0x8710.
  static constexpr std::size_t number_limit = 1 << 16;
  [[nodiscard]] constexpr std::size_t number() const {
    return mover_board << 12 | other_board << 8 | mover_hand << 4 | other_hand;
  }

  [[nodiscard]] constexpr bool moving_phase() const { return mover_hand == 0 && other_hand == 0; }

  // Whether the mover has too few stones. Every such position is lost in 0, and has no table.
  [[nodiscard]] constexpr bool game_over() const {
    return mover_board + mover_hand < fewest_stones;
  }

  // The stones of the side that has fewer, board plus hand.
  [[nodiscard]] constexpr int weaker_side() const {
    return std::min(mover_board + mover_hand, other_board + other_hand);
  }

  // The subspace after a move that places `placed` stones (0 or 1) and captures `taken`.
  [[nodiscard]] constexpr Subspace after(int placed, int taken) const {
    return {other_board - taken, mover_board + placed, other_hand, mover_hand - placed};
  }

  // The subspace from which such a move leads here.
  [[nodiscard]] constexpr Subspace before(int placed, int taken) const {
    return {other_board - placed, mover_board + taken, other_hand + placed, mover_hand};
  }
};

[[gnu::always_inline]] constexpr Subspace subspace_of(const Position& position) {
  const Colour mover = position.turn;
  const Colour other = opponent(mover);
  return {count(position.stones[mover]), count(position.stones[other]), position.hands[mover],
          position.hands[other]};
}

// A sort key that rises with each capture or placement, so a game passes through the stages in
// order. Neighbouring stages need mostly the same tables.
using GameStage = std::array<int, 3>;

constexpr GameStage stage_of(const Subspace& subspace) {
  const int mine = subspace.mover_board + subspace.mover_hand;
  const int theirs = subspace.other_board + subspace.other_hand;
  return {-std::max(mine, theirs), -std::min(mine, theirs),
          -subspace.mover_hand - subspace.other_hand};
}

// A partial database (`--max-total`) holds the moving phase up to some total of stones. This is the
// least total that includes the subspace. None includes the placing phase, so for that the result
// is more than any game has.
constexpr int least_max_total(const Subspace& subspace) {
  return subspace.moving_phase() ? subspace.mover_board + subspace.other_board
                                 : 2 * most_stones + 1;
}

// "8-7-1-0": the four counts in order.
std::string to_string(const Subspace& subspace);

// How many ways there are to choose `some` of `all` things.
constexpr std::uint64_t binomial(int all, int some) {
  std::uint64_t ways = 1;
  for (int i = 0; i < some && ways != 0; ++i) ways = ways * (all - i) / (i + 1);
  return ways;
}

// Counts every arrangement of the stones, without regard to symmetry.
std::uint64_t position_count(const Board& board, const Subspace& subspace);

// Every subspace of the game, whether or not play can reach it: the moving phase first, smallest
// first, then the placing phase from its last ply back. This is the order of the counts in data/.
std::vector<Subspace> subspaces(const Rules& rules);

// How many stones one move can take, given both sides' stones on the board once it has landed.
int most_captures(const Rules& rules, int stones, int victims);

// The subspaces that one move can lead to, except those in which the game is over. These are the
// edges of the dependency graph.
std::vector<Subspace> successors(const Rules& rules, const Subspace& subspace);

}  // namespace merels
