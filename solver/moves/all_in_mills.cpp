#include "solver/moves/all_in_mills.hpp"

#include <algorithm>
#include <set>

namespace merels {
namespace {

std::set<Points> all_mills(Board board) {
  std::set<Points> mills;
  for (const Point centre : Each(side_midpoints)) {
    mills.insert(only(centre) | ring_neighbours(only(centre)));
  }
  for (const Point place : Each(board.spokes() & 0xFF)) mills.insert(Points{0x010101} << place);
  return mills;
}

}  // namespace

LockedSets::LockedSets(const Rules& rules) : seats_(Rings::shape_count) {
  for (const ShapeId shape : NumbersBelow<ShapeId>(Rings::shape_count)) {
    for (Seat seat = 0; seat < turn_count * Rings::get().shape(shape).orbits; ++seat) {
      const Stones ring = Rings::get().state(shape, seat);
      for (const Role role : {attacker, defender}) seats_[shape][role][ring[role]].push_back(seat);
    }
  }

  const int most = std::max(rules.stones[white], rules.stones[black]);
  std::set<Points> unions = {0};
  for (const Points mill : all_mills(rules.board())) {
    for (const Points stones : std::vector(unions.begin(), unions.end())) {
      if (count(stones | mill) <= most) unions.insert(stones | mill);
    }
  }
  for (const Points stones : unions) by_middle_ring_[stones >> ring_size & 0xFF].push_back(stones);
}

bool LockedSets::mark_others(const Matrix& matrix, Role role, Tiles bits) const {
  bool any = false;
  for (const Points stones :
       by_middle_ring_[Rings::get().state(turn_count * matrix.middle)[role]]) {
    const std::vector<Seat>& rows = seats_[matrix.outer_shape][role][stones & 0xFF];
    const std::vector<Seat>& columns = seats_[matrix.inner_shape][role][stones >> 2 * ring_size];
    if (rows.empty() || columns.empty()) continue;
    if (!any) std::fill_n(bits.data, bits.layer_size(), 255);
    any = true;
    for (const Seat row : rows) {
      for (const Seat column : columns) bits.byte(row, column) &= ~(1 << column % 8);
    }
  }
  for (int band = 0; any && band < bits.bands; ++band) {
    std::uint8_t* const tiles = bits.band(band);
    for (int at = matrix.columns; at < bits.stride; ++at) tiles[at] = tiles[at - tile_size];
  }
  return any;
}

}  // namespace merels
