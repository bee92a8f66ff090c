// Where the matrices of one pair of stone counts lie in memory.
#pragma once

#include <array>
#include <cstdint>
#include <cstring>
#include <span>
#include <vector>

#include "db/index/by_stone_counts.hpp"
#include "solver/planes/tiles.hpp"

namespace merels {

using StoneCounts = std::array<int, 2>;  // on the board, by role

using Bit = std::uint32_t;  // counted from the start of a plane

// Unlike a file, memory holds every row of a matrix, so that a move can go to any image.
class Layout {
 public:
  // Of a matrix of bits, in bytes.
  struct Extent {
    std::uint32_t start = 0;  // a multiple of `alignment`
    std::uint16_t bands = 0;
    std::uint16_t stride = 0;
  };
  static constexpr std::uint32_t alignment = 64;

  explicit Layout(StoneCounts counts);
  Layout(int attackers, int defenders) : Layout(StoneCounts{attackers, defenders}) {}

  // The same as Layout(counts).size(), but quicker.
  [[nodiscard]] static std::size_t size_for(StoneCounts counts);

  [[nodiscard]] StoneCounts counts() const { return counts_; }
  [[nodiscard]] const Index& index() const { return index_; }
  [[nodiscard]] int matrix_count() const { return static_cast<int>(extents_.size()); }
  [[nodiscard]] const Matrix& matrix(MatrixId number) const { return index_.matrices()[number]; }

  // Of a plane of bits, in bytes.
  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] const Extent& extent(MatrixId matrix) const { return extents_[matrix]; }

  [[nodiscard]] Bit bit(Cell cell) const {
    const Extent& at = extents_[cell.matrix];
    const auto row = static_cast<Bit>(cell.row);
    const auto column = static_cast<Bit>(cell.column);
    return 8 * (at.start + row / 8 * at.stride + column / 8 * tile_size + row % 8) + column % 8;
  }

  [[nodiscard]] Bit bit(Stones stones) const { return bit(index_.any_cell(stones)); }

  // Calls visit(cell) for each set bit outside the padding. `bits` start `offset` bytes into the
  // matrix.
  template <class Visit>
  void for_each_cell(MatrixId number, std::size_t offset, std::span<const std::uint8_t> bits,
                     Visit visit) const {
    const int width = extents_[number].stride / tile_size;
    for (std::size_t at = 0; at < bits.size(); at += tile_size) {
      std::uint64_t tile = 0;
      std::memcpy(&tile, &bits[at], sizeof tile);
      if (tile == 0) continue;
      const auto tiles_before = static_cast<int>((offset + at) / tile_size);
      const Cell corner = {number, 8 * (tiles_before / width), 8 * (tiles_before % width)};
      if (corner.column >= matrix(number).columns) continue;
      for (; tile != 0; tile &= tile - 1) {
        const int cell = std::countr_zero(tile);
        visit(Cell{number, corner.row + cell / 8, corner.column + cell % 8});
      }
    }
  }

  // The matrices, ordered so that those which `mover` can move between lie close together.
  [[nodiscard]] std::span<const MatrixId> visiting_order(Role mover) const {
    return orders_[mover];
  }

  // Calls visit(copy) for each cell that shows the same position as `cell`, those in the padding
  // too. Some come more than once.
  template <class Visit>
  void for_each_copy(Cell cell, Visit visit) const {
    const Rings& rings = Rings::get();
    const Matrix& materials = matrix(cell.matrix);
    const Orbit& rows = rings.orbit(materials.outer_material, cell.row);
    const Orbit& columns = rings.orbit(materials.inner_material, cell.column);
    const auto visit_and_pad = [&](Image row, Image column) {
      const int end = column + image_count < materials.columns ? 0 : extents_[cell.matrix].stride;
      do {
        visit(Cell{cell.matrix, row, column});
        column += image_count;
      } while (column < end);
    };
    if (index_.is_only_cell(cell)) return visit_and_pad(cell.row, cell.column);
    for (const Symmetry symmetry : EachSymmetry(rings.orbit(materials.middle).symmetries)) {
      for (const Symmetry equal_row :
           EachSymmetry(rows.equal_images[compose(symmetry, symmetry_of(cell.row))])) {
        for (const Symmetry equal_image :
             EachSymmetry(columns.equal_images[compose(symmetry, symmetry_of(cell.column))])) {
          const Image one = image_count * rows.rank + equal_row;
          const Image other = image_count * columns.rank + equal_image;
          visit_and_pad(one, other);
          if (materials.outer_material == materials.inner_material) visit_and_pad(other, one);
        }
      }
    }
  }

 private:
  StoneCounts counts_;
  Index index_;
  std::vector<Extent> extents_;
  std::uint32_t size_ = 0;
  std::array<std::vector<MatrixId>, 2> orders_;
};

using Layouts = ByStoneCounts<Layout>;

}  // namespace merels
