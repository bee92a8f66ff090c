// Where each matrix of a plane lies in memory, and which bit of the plane holds each cell.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "db/index/by_stone_counts.hpp"
#include "solver/planes/tiles.hpp"

namespace merels {

using StoneCounts = std::array<int, 2>;  // on the board, by role

using Bit = std::uint64_t;  // counted from the start of a plane

// The layout of all planes with the same stone counts. A table file leaves out the rows that only
// repeat others, but memory holds every row, so that a move can lead to any image.
class Layout {
 public:
  // Where a matrix lies in a plane of bits.
  struct Extent {
    std::uint32_t start = 0;  // in bytes; a multiple of `alignment`
    std::uint8_t bands = 0;
    std::uint8_t tiles = 0;    // in a band, without its padding
    std::uint16_t stride = 0;  // bytes in a band, which is also its number of padded columns
  };
  // This is a cache line, so that threads that write different matrices never share one.
  static constexpr std::uint32_t alignment = 64;

  Layout(const Board& board, int attackers, int defenders);

  // The same as size(), but quicker than making a Layout.
  [[nodiscard]] static std::size_t size_for(const Board& board, int attackers, int defenders);

  [[nodiscard]] StoneCounts counts() const { return counts_; }
  [[nodiscard]] const Index& index() const { return index_; }
  [[nodiscard]] int matrix_count() const { return static_cast<int>(extents_.size()); }
  [[nodiscard]] const Matrix& matrix(MatrixId number) const { return index_.matrices()[number]; }

  // The bytes in a plane of bits. A plane of bytes takes eight times as many.
  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] const Extent& extent(MatrixId matrix) const { return extents_[matrix]; }

  // The bit that holds a cell. For row 21 and column 62 of a matrix with a stride of 480:
  //
  //     band 21 / 8 = 2     tile 62 / 8 = 7     byte 21 % 8 = 5     bit 62 % 8 = 6
  //     8 * (start + 2 * 480 + 7 * 8 + 5) + 6
  [[nodiscard]] Bit bit(Cell cell) const {
    const Extent& at = extents_[cell.matrix];
    const auto row = static_cast<std::uint32_t>(cell.row);
    const auto column = static_cast<std::uint32_t>(cell.column);
    return Bit{8} * (at.start + row / 8 * at.stride + column / 8 * tile_size + row % 8) +
           column % 8;
  }

  // The bit of one of the cells that show these stones.
  [[nodiscard]] Bit bit(Stones stones) const { return bit(index_.any_cell(stones)); }

  // Calls visit(cell) for each bit of these tiles of a matrix, except those that pad a band.
  template <class Visit>
  void for_each_cell(MatrixId number, std::span<const TileBits> tiles, Visit visit) const {
    const int width = extents_[number].stride / tile_size;
    for (auto [tile, bits] : tiles) {
      const Cell corner = {number, 8 * (static_cast<int>(tile) / width),
                           8 * (static_cast<int>(tile) % width)};
      if (corner.column >= matrix(number).columns) continue;
      for (; bits != 0; bits &= bits - 1) {
        const int cell = std::countr_zero(bits);
        visit(Cell{number, corner.row + cell / 8, corner.column + cell % 8});
      }
    }
  }

  // All matrices, ordered so that those between which `mover` can move are close together. A pass
  // in this order finds most of what it reads still in the cache.
  [[nodiscard]] std::span<const MatrixId> visiting_order(Role mover) const {
    return orders_[mover];
  }

  // One matrix of that order. Its neighbours there lie far apart in the tables that describe them,
  // so this fetches the next one's entries.
  [[nodiscard]] MatrixId visited(Role mover, std::size_t turn) const {
    const std::vector<MatrixId>& order = orders_[mover];
    const MatrixId next = order[std::min(turn + 1, order.size() - 1)];
    __builtin_prefetch(&matrix(next));
    __builtin_prefetch(&extents_[next]);
    return order[turn];
  }

  // Calls visit(copy) for each cell that shows the same position as `cell`, including `cell` itself
  // and those in the padding. Some are visited more than once. A position has several cells when a
  // ring is symmetric, or when the matrix is its own transpose.
  template <class Visit>
  void for_each_copy(Cell cell, Visit visit) const {
    const Rings& rings = Rings::get();
    const Matrix& materials = matrix(cell.matrix);
    const Orbit& rows = rings.orbit(materials.outer_material, cell.row);
    const Orbit& columns = rings.orbit(materials.inner_material, cell.column);
    // A cell of a band's last tile recurs every eight columns in the padding: with 16 columns and
    // a stride of 32, column 10 is also at 18 and 26.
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
          if (materials.is_own_transpose) visit_and_pad(other, one);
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
