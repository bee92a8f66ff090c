#include "solver/moves/all_in_mills.hpp"

#include <algorithm>
#include <set>

namespace merels {
namespace {

int core_number(Points middle, bool holds_centre) {
  return static_cast<int>(middle) + (holds_centre ? 256 : 0);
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
  for (const Points mill : rules.board().mills()) {
    for (const Points stones : std::vector(unions.begin(), unions.end())) {
      if (count(stones | mill) <= most) unions.insert(stones | mill);
    }
  }
  for (const Points stones : unions) {
    by_core_[core_number(on_ring(stones, middle_ring), contains(stones, centre_point))].push_back(
        stones);
  }
}

bool AllInMills::mark_loose_cells(const Matrix& matrix, Role role, Tiles bits) const {
  bool any = false;
  const Points middle = Rings::get().state(image_count * matrix.middle)[role];
  for (const Points stones : by_core_[core_number(middle, matrix.centre == centre_held_by(role))]) {
    const std::vector<Image>& rows =
        images_[matrix.outer_material][role][on_ring(stones, outer_ring)];
    const std::vector<Image>& columns =
        images_[matrix.inner_material][role][on_ring(stones, inner_ring)];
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
