// The byte shuffles that move the outer seats of a tile.
#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "solver/planes/tiles.hpp"

namespace merels {

// For two tiles: byte i comes from byte order[i], or is 0 if that has its top bit set.
using SeatOrder = std::array<std::uint8_t, 16>;

// A move is made from all eight seats or, along a spoke, from two: one of 0-3 and one of 4-7.
inline constexpr int orders_per_turn = 17 * turn_count;

// The number of the order in which each of `seats` goes to compose(seat, shift).
constexpr std::uint8_t order_number(Seats seats, Turn shift) {
  const int pair = 4 * std::countr_zero(seats) + std::countr_zero(Points{seats} >> 4);
  return static_cast<std::uint8_t>(turn_count * (seats == all_seats ? 16 : pair) + shift);
}

// At turn * orders_per_turn + number: that order, and then the turn.
alignas(16) inline constexpr auto seat_orders = [] {
  std::array<SeatOrder, std::size_t{turn_count}* orders_per_turn> orders = {};
  for (int at = 0; at < static_cast<int>(orders.size()); ++at) {
    const Turn turn{at / orders_per_turn};
    const int pair = at % orders_per_turn / turn_count;
    for (const Turn seat : all_turns) {
      const bool moves = pair == 16 || seat == pair / 4 || seat == 4 + pair % 4;
      const int from = moves ? compose(turn, compose(seat, Turn{at % turn_count})) : 0x80;
      orders[at][seat] = static_cast<std::uint8_t>(from);
      orders[at][8 + seat] = static_cast<std::uint8_t>(8 + from);
    }
  }
  return orders;
}();

}  // namespace merels
