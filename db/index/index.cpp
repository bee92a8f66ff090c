#include "db/index/index.hpp"

#include <algorithm>
#include <array>
#include <cassert>

#include "db/index/symmetry.hpp"
#include "system/require.hpp"

namespace merels {
namespace {

// Which rows have slots depends only on the outer material and the middle ring's symmetries.
class StoredRows {
 public:
  struct Rows {
    std::vector<std::uint16_t> images;  // the stored rows, in order
    std::vector<std::uint16_t> ranks;   // for each row, the stored rows above it
  };

  static const Rows& of(SymmetrySet symmetries, MaterialId material) {
    // It is never destroyed, since a solve may still be running when the process ends.
    static const StoredRows& table = *new StoredRows;
    return table.rows_[symmetries][material];
  }

  static const Rows& of(const Matrix& matrix) {
    return of(Rings::get().orbit(matrix.middle).symmetries, matrix.outer_material);
  }

 private:
  StoredRows() {
    for (const OrbitId middle : NumbersBelow<OrbitId>(Rings::orbit_count)) {
      const SymmetrySet symmetries = Rings::get().orbit(middle).symmetries;
      if (!rows_[symmetries].empty()) continue;
      // Orbits with the same symmetries store the same images, so each kind is worked out once.
      std::array<SymmetrySet, 256> stored = {};
      for (const OrbitId outer : NumbersBelow<OrbitId>(Rings::orbit_count)) {
        const Orbit& orbit = Rings::get().orbit(outer);
        if (stored[orbit.symmetries] == 0)
          stored[orbit.symmetries] = stored_images(symmetries, orbit);
      }
      for (const MaterialId material : NumbersBelow<MaterialId>(Rings::material_count)) {
        rows_[symmetries].push_back(list(stored, material));
      }
    }
  }

  // The images of an outer orbit that none of the middle ring's symmetries maps to an earlier one.
  static SymmetrySet stored_images(SymmetrySet symmetries, const Orbit& orbit) {
    SymmetrySet stored = 0;
    for (const Symmetry image : all_symmetries) {
      bool first = true;
      for (const Symmetry symmetry : EachSymmetry(symmetries)) {
        first = first && first_equal_image(orbit, map_image(symmetry, image)) >= image;
      }
      if (first) stored |= only(image);
    }
    return stored;
  }

  // Lists the stored rows of a material. stored[s] is the set of images that are stored for an
  // orbit whose set of symmetries is s.
  static Rows list(const std::array<SymmetrySet, 256>& stored, MaterialId material) {
    const Rings& rings = Rings::get();
    const int images = image_count * rings.material(material).orbits;
    Rows rows = {std::vector<std::uint16_t>(images), std::vector<std::uint16_t>(images)};
    std::uint16_t rank = 0;
    for (Image image = 0; image < images; ++image) {
      rows.ranks[image] = rank;
      if (contains(stored[rings.orbit(material, image).symmetries], symmetry_of(image))) {
        rows.images[rank++] = static_cast<std::uint16_t>(image);
      }
    }
    rows.images.resize(rank);
    return rows;
  }

  std::array<std::vector<Rows>, 256> rows_;
};

}  // namespace

std::vector<Matrix> Index::matrices_of(const Board& board, int attackers, int defenders,
                                       Centre centre, OrbitId middle) {
  const Rings& rings = Rings::get();
  const auto fits = [&](MaterialId material, Ring ring) {
    const std::array<int, 2> stones = rings.material(material).stones;
    return stones[attacker] + stones[defender] <= count(board.places(ring));
  };
  const MaterialId middle_material{rings.orbit(middle).material};
  if (!fits(middle_material, middle_ring) || (centre != empty_centre && !board.has_centre())) {
    return {};
  }
  std::array<int, 2> taken = rings.material(middle_material).stones;
  for (const Role role : {attacker, defender})
    taken[role] += centre == centre_held_by(role) ? 1 : 0;

  const bool exchanges = index_exchanges_rings(board);
  std::vector<Matrix> matrices;
  matrices.reserve(Rings::material_count);
  for (const MaterialId outer : NumbersBelow<MaterialId>(Rings::material_count)) {
    const Material& rows = rings.material(outer);
    const MaterialId inner =
        rings.material_with(attackers - taken[attacker] - rows.stones[attacker],
                            defenders - taken[defender] - rows.stones[defender]);
    if (inner == no_material || !fits(outer, outer_ring) || (exchanges && inner < outer)) continue;
    matrices.push_back({middle, outer, inner, image_count * rows.orbits,
                        image_count * rings.material(inner).orbits, centre,
                        exchanges && inner == outer});
  }
  return matrices;
}

Index::Index(const Board& board, int attackers, int defenders)
    : rings_(&Rings::get()), board_(board) {
  MERELS_REQUIRE(attackers >= 0 && defenders >= 0);
  const std::span centres = std::span(all_centres).first(board.has_centre() ? 3 : 1);
  // Untouched pages take no memory.
  matrices_.reserve(centres.size() * Rings::orbit_count * Rings::material_count);
  for (const Centre centre : centres) {
    for (const MaterialId material : NumbersBelow<MaterialId>(Rings::material_count)) {
      const Material& middle = rings_->material(material);
      add_matrices(matrices_of(board, attackers, defenders, centre, middle.first_orbit), middle);
    }
  }
}

// Adds these matrices once for each orbit of the middle ring's material.
void Index::add_matrices(const std::vector<Matrix>& matrices, const Material& middle) {
  const int ranks = static_cast<int>(ranks_.size());
  ranks_.resize(ranks + Rings::material_count);
  for (std::uint8_t rank = 0; const Matrix& matrix : matrices) {
    if (index_exchanges_rings(board_)) ranks_[ranks + matrix.inner_material] = rank;
    ranks_[ranks + matrix.outer_material] = rank++;
  }
  for (int orbit = 0; orbit < middle.orbits; ++orbit) {
    middles_.push_back({static_cast<int>(matrices_.size()), ranks});
    for (Matrix matrix : matrices) {
      matrix.middle = OrbitId{middle.first_orbit + orbit};
      matrix.first_slot = size_;
      size_ += stored_rows(matrix).size() * matrix.columns;
      matrices_.push_back(matrix);
    }
  }
}

std::span<const std::uint16_t> Index::stored_rows(const Matrix& matrix) {
  return StoredRows::of(matrix).images;
}

std::span<const std::uint16_t> Index::distinct_images(MaterialId material) {
  return StoredRows::of(only(identity), material).images;
}

Cell Index::first_cell(Stones stones) const {
  const Cell cell = canonical_cell(any_cell(stones));
  if (index_uses_all_symmetries(board_)) return cell;
  return std::min(cell, canonical_cell(any_cell(image_of(board_, image_count, stones))));
}

Cell Index::canonical_of_several(Cell cell) const {
  const Matrix& matrix = matrices_[cell.matrix];
  const Orbit& rows = rings_->orbit(matrix.outer_material, cell.row);
  const Orbit& columns = rings_->orbit(matrix.inner_material, cell.column);
  // With the row in the high half, the least number is the first cell.
  int first = cell.row << 16 | cell.column;
  for (const Symmetry symmetry : EachSymmetry(rings_->orbit(matrix.middle).symmetries)) {
    const Image row = first_equal_image(rows, map_image(symmetry, cell.row));
    const Image column = first_equal_image(columns, map_image(symmetry, cell.column));
    first = std::min(first, row << 16 | column);
    if (matrix.is_own_transpose) first = std::min(first, column << 16 | row);
  }
  return {cell.matrix, first >> 16, first & 0xFFFF};
}

Stones Index::stones(Cell cell) const {
  const Matrix& matrix = matrices_[cell.matrix];
  return join_rings(rings_->state(matrix.outer_material, cell.row),
                    rings_->state(image_count * matrix.middle),
                    rings_->state(matrix.inner_material, cell.column), matrix.centre);
}

Cell Index::cell(Slot slot) const {
  assert(slot < size_);
  const auto after = std::partition_point(matrices_.begin(), matrices_.end(),
                                          [&](const Matrix& m) { return m.first_slot <= slot; });
  const Matrix& matrix = *(after - 1);
  const auto offset = static_cast<int>(slot - matrix.first_slot);
  return {static_cast<MatrixId>(after - 1 - matrices_.begin()),
          stored_rows(matrix)[offset / matrix.columns], offset % matrix.columns};
}

Slot Index::slot(Cell cell) const {
  const Matrix& matrix = matrices_[cell.matrix];
  assert(cell.row < matrix.rows && cell.column < matrix.columns);
  return matrix.first_slot + Slot{StoredRows::of(matrix).ranks[cell.row]} * matrix.columns +
         cell.column;
}

}  // namespace merels
