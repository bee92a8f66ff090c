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
  // 0x010101 is place 0 on each of the three rings.
  for (const Point place : Each(board.spokes() & 0xFF)) mills.insert(Points{0x010101} << place);
  return mills;
}

}  // namespace

AllInMills::AllInMills(const Rules& rules) : images_(Rings::material_count) {
  for (const MaterialId material : NumbersBelow<MaterialId>(Rings::material_count)) {
    for (Image image = 0; image < image_count * Rings::get().material(material).orbits; ++image) {
      const Stones ring = Rings::get().state(material, image);
      for (const Role role : {attacker, defender})
        images_[material][role][ring[role]].push_back(image);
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

bool AllInMills::mark_loose_cells(const Matrix& matrix, Role role, Tiles bits) const {
  bool any = false;
  for (const Points stones :
       by_middle_ring_[Rings::get().state(image_count * matrix.middle)[role]]) {
    const std::vector<Image>& rows = images_[matrix.outer_material][role][stones & 0xFF];
    const std::vector<Image>& columns =
        images_[matrix.inner_material][role][stones >> 2 * ring_size];
    if (rows.empty() || columns.empty()) continue;
    if (!any) std::fill_n(bits.data, bits.size(), 255);
    any = true;
    for (const Image row : rows) {
      for (const Image column : columns) bits.byte(row, column) &= ~(1 << column % 8);
    }
  }
  // Each band's padding repeats its last tile.
  for (int band = 0; any && band < bits.bands; ++band) {
    std::uint8_t* const tiles = bits.band(band);
    for (int at = matrix.columns; at < bits.stride; ++at) tiles[at] = tiles[at - tile_size];
  }
  return any;
}

}  // namespace merels
