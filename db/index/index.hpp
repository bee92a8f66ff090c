// The perfect hash: one slot for all 16 images of an arrangement of stones.
//
// Turn the board until the middle ring is the first state of its orbit, and exchange the outer and
// inner ring if the outer has the higher material. That orbit and the two materials name a
// *matrix*, with a row for each image of the outer ring and a column for each image of the inner:
//
//                      inner orbit 0    inner orbit 1
//                     0 1 2 3 4 5 6 7  0 1 2 3 4 5 6 7 ...
//     outer orbit 0 0 . . . . . . . .  . . . . . . . .
//                   1 . . . . . . . .  . . x . . . . .      x: row 1, column 10
//                   :
//
// Where a ring is symmetric, several cells show the same position, and the first of them counts.
// A row in which no cell counts gets no slots. The other rows are numbered in order, matrix after
// matrix; their repeated cells are padding, and hold a copy of their position's value.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "db/index/rings.hpp"

namespace merels {

using Slot = std::uint64_t;

// The number of a matrix within its Index.
enum MatrixId : int {};

struct Matrix {
  OrbitId middle = {};
  MaterialId outer_material = {};  // at most inner_material
  MaterialId inner_material = {};
  int rows = 0;  // eight for each orbit
  int columns = 0;
  Slot first_slot = 0;  // a multiple of 8
};

struct Cell {
  MatrixId matrix = {};
  Image row = 0;
  Image column = 0;

  bool operator==(const Cell&) const = default;
  std::strong_ordering operator<=>(const Cell&) const = default;
};

class Index {
 public:
  Index(int attackers, int defenders);

  [[nodiscard]] Slot size() const { return size_; }

  // The same as Index(attackers, defenders).size(), but quick.
  [[nodiscard]] static Slot size_for(int attackers, int defenders);

  // The same for all 16 images of `stones`, and different for anything else.
  [[nodiscard]] Slot slot(Stones stones) const { return slot(canonical_cell(any_cell(stones))); }

  // The inverse: an image of what was hashed. A slot is padding if slot(stones(s)) != s.
  [[nodiscard]] Stones stones(Slot slot) const { return stones(cell(slot)); }

  [[nodiscard]] std::span<const Matrix> matrices() const { return matrices_; }

  // The number of the matrix that has this middle orbit and this material on one of the other
  // rings.
  [[nodiscard]] MatrixId matrix_with(OrbitId middle, MaterialId material) const {
    return MatrixId{matrix_numbers_[middle * Rings::material_count + material]};
  }

  // The rows of a matrix that have slots, in order.
  [[nodiscard]] static std::span<const std::uint16_t> stored_rows(const Matrix& matrix);

  // The images of a material that do not repeat an earlier one, in order.
  [[nodiscard]] static std::span<const std::uint16_t> distinct_images(MaterialId material);

  // One of the cells that show an image of `stones`.
  [[nodiscard]] Cell any_cell(Stones stones) const {
    const Image middle = rings_->image(on_ring(stones, middle_ring));
    const MaterialImage one = rings_->material_image(on_ring(stones, outer_ring));
    const MaterialImage other = rings_->material_image(on_ring(stones, inner_ring));
    const MaterialImage outer = std::min(one, other);
    const MaterialImage inner = one ^ other ^ outer;
    const auto& back = inverse_images[middle & 7];
    const auto image = [&](MaterialImage ring) {
      return static_cast<Image>((ring & 0xFFF8) | back[ring & 7]);
    };
    return {matrix_with(orbit_of(middle), static_cast<MaterialId>(outer >> 16)), image(outer),
            image(inner)};
  }

  // The cell that counts, among those that show the same position as `cell`.
  [[nodiscard]] Cell canonical_cell(Cell cell) const {
    return is_only_cell(cell) ? cell : canonical_of_several(cell);
  }

  // True for most cells: no ring is symmetric, so no other cell shows the same position.
  [[nodiscard]] bool is_only_cell(Cell cell) const {
    const Matrix& matrix = matrices_[cell.matrix];
    const int symmetries = rings_->orbit(matrix.middle).symmetries |
                           rings_->orbit(matrix.outer_material, cell.row).symmetries |
                           rings_->orbit(matrix.inner_material, cell.column).symmetries;
    return symmetries == 1 && matrix.outer_material != matrix.inner_material;
  }

  [[nodiscard]] Stones stones(Cell cell) const;
  [[nodiscard]] Cell cell(Slot slot) const;

  // `cell` must be in a stored row.
  [[nodiscard]] Slot slot(Cell cell) const;

 private:
  // Where each image goes when a symmetry is undone.
  static constexpr auto inverse_images = [] {
    std::array<std::array<std::uint8_t, image_count>, image_count> images = {};
    for (const Symmetry symmetry : all_symmetries) {
      for (const Symmetry image : all_symmetries) {
        images[symmetry][image] = static_cast<std::uint8_t>(compose(inverse(symmetry), image));
      }
    }
    return images;
  }();

  [[nodiscard]] Cell canonical_of_several(Cell cell) const;

  const Rings* rings_;
  std::vector<Matrix> matrices_;
  std::vector<std::uint16_t> matrix_numbers_;
  Slot size_ = 0;
};

}  // namespace merels
