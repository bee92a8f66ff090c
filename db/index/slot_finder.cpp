#include "db/index/slot_finder.hpp"

#include <map>
#include <utility>

namespace merels {

SlotFinder::Shapes::Shapes() {
  for (const MaterialId material : NumbersBelow<MaterialId>(Rings::material_count)) {
    images[material] = image_count * rings->material(material).orbits;
    first_images[material] = image_count * rings->material(material).first_orbit;
  }
  std::map<SymmetrySet, std::size_t> first_rows;
  std::map<std::pair<int, SymmetrySet>, std::size_t> kind_numbers;
  for (const OrbitId middle : NumbersBelow<OrbitId>(Rings::orbit_count)) {
    const Orbit& orbit = rings->orbit(middle);
    if (first_rows.try_emplace(orbit.symmetries, rows.size()).second) add_rows(middle);
    const auto [kind, is_new] =
        kind_numbers.try_emplace({orbit.material, orbit.symmetries}, kinds.size());
    if (is_new) kinds.push_back(middle);
    middles[middle] = {static_cast<std::uint32_t>(kind->second * Rings::material_count),
                       static_cast<std::uint32_t>(first_rows[orbit.symmetries])};
  }
}

// Each row is an image of a stored row under a symmetry of the middle ring.
void SlotFinder::Shapes::add_rows(OrbitId middle) {
  for (const MaterialId material : NumbersBelow<MaterialId>(Rings::material_count)) {
    const std::size_t first = rows.size();
    rows.resize(first + images[material]);
    int number = 0;
    const Matrix matrix = {middle, material};
    for (const Image stored : Index::stored_rows(matrix)) {
      const Orbit& orbit = rings->orbit(material, stored);
      for (const Symmetry symmetry : EachSymmetry(rings->orbit(middle).symmetries)) {
        const Symmetry image = compose(symmetry, symmetry_of(stored));
        for (const Symmetry equal : EachSymmetry(orbit.equal_images[image])) {
          rows[first + (stored & ~7) + equal] = static_cast<std::uint16_t>(number << 3 | symmetry);
        }
      }
      ++number;
    }
  }
}

SlotFinder::SlotFinder(const Board& board, int attackers, int defenders)
    : exchanges_(index_exchanges_rings(board)) {
  // It is never destroyed, since a solve may still be running when the process ends.
  static const Shapes& shapes = *new Shapes;
  shapes_ = &shapes;
  rows_ = shapes.rows.data();
  offsets_for_centre_ = shapes.kinds.size() * Rings::material_count;
  for (const Centre centre : all_centres) {
    offsets_.resize(offsets_.size() + offsets_for_centre_);
    const std::span offsets = std::span(offsets_).last(offsets_for_centre_);
    std::vector<std::uint32_t> sizes(shapes.kinds.size());
    for (std::size_t kind = 0; kind < sizes.size(); ++kind) {
      for (const Matrix& matrix :
           Index::matrices_of(board, attackers, defenders, centre, shapes.kinds[kind])) {
        offsets[kind * Rings::material_count + matrix.outer_material] = sizes[kind];
        sizes[kind] += Index::stored_rows(matrix).size() * matrix.columns;
      }
    }
    for (const OrbitId middle : NumbersBelow<OrbitId>(Rings::orbit_count)) {
      firsts_.push_back(size_);
      size_ += sizes[shapes.middles[middle].offsets / Rings::material_count];
    }
    if (!board.has_centre()) break;
  }
}

}  // namespace merels
