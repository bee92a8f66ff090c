// A plane is the solver's array of values for one subspace, with either the attacker or the
// defender to move. It has a cell for each position, which says whether *the side to move fails*
// there:
//
//                            bit set            byte
//     attacker to move       cannot win         moves needed to win; 255 for never
//     defender to move       has lost           255 - the attacker's moves left; 0 for never
//
// Either way a higher cell is worse for the side to move, and so better for whoever moves into it.
// Both sides' planes therefore follow from one formula, in which to *join* is OR for bits and
// maximum for bytes:
//
//     cell = not (the join, over all moves, of the other side's cell after the move)
//
// An attacker's byte then gains 1, for the move itself, unless it is 255.
#pragma once

#include <cassert>
#include <cstring>
#include <memory>
#include <span>
#include <vector>

#include "solver/planes/byte_tiles.hpp"
#include "solver/planes/layout.hpp"
#include "system/machine/pages.hpp"

namespace merels {

// The distance, in the attacker's moves, of a position that the attacker does not win.
inline constexpr std::uint8_t unwinnable = 255;

inline constexpr const char* too_long_for_dtw =
    "a game under these rules lasts over 506 plies, too long to store distances to the end";

// XOR with this converts a plane's byte to a distance, and back. A defender's byte of 252 is a loss
// after 252 ^ 255 = 3 more moves of the attacker.
constexpr std::uint8_t distance_flip(Role mover) { return mover == attacker ? 0 : 255; }

// XOR with this converts eight of a plane's bits to "the attacker wins", and back.
constexpr std::uint8_t outcome_flip(Role mover) { return mover == attacker ? 255 : 0; }

// The uniformity of a matrix in which every byte is this one.
constexpr Uniformity uniformity_of(std::uint8_t byte) {
  if (byte == 0) return Uniformity::zeros;
  return byte == 255 ? Uniformity::ones : Uniformity::mixed;
}

inline void fill_tiles(Tiles tiles, std::uint8_t byte) {
  std::memset(tiles.data, byte, tiles.size());
}

// A new plane's cells are uninitialised. Several threads may work on it at once, either on
// different matrices or through the atomic functions for single bits.
class Plane {
 public:
  Plane(PagePool& pool, const Layout& layout, CellWidth cell_width)
      : layout_(&layout),
        cell_width_(cell_width),
        pages_(pool, bits_per_cell(cell_width) * layout.size()),
        uniformities_(layout.matrix_count(), Uniformity::mixed) {}

  [[nodiscard]] const Layout& layout() const { return *layout_; }
  [[nodiscard]] CellWidth cell_width() const { return cell_width_; }

  [[nodiscard]] ConstTiles tiles(MatrixId matrix) const { return locate(matrix).view(); }
  [[nodiscard]] Tiles tiles(MatrixId matrix) { return locate(matrix); }

  // All the bytes of a matrix.
  [[nodiscard]] std::span<const std::uint8_t> bits(MatrixId matrix) const {
    return {locate(matrix).data, locate(matrix).size()};
  }
  [[nodiscard]] std::span<std::uint8_t> bits(MatrixId matrix) {
    return {locate(matrix).data, locate(matrix).size()};
  }

  // Whoever writes to a matrix must keep its uniformity true, with one of the three functions
  // below.
  [[nodiscard]] Uniformity uniformity(MatrixId matrix) const { return uniformities_[matrix]; }
  void set_uniformity(MatrixId matrix, Uniformity uniformity) {
    __atomic_store(&uniformities_[matrix], &uniformity, __ATOMIC_RELAXED);
  }
  // Reads the matrix to find its uniformity.
  void update_uniformity(MatrixId matrix);
  // Overwrites the matrix with zeros or ones.
  void make_uniform(MatrixId matrix, Uniformity uniformity);

  // One cell, in a plane of bytes.
  [[nodiscard]] std::uint8_t& byte(Cell cell) {
    assert(cell_width_ == CellWidth::byte);
    return byte_cell(locate(cell.matrix), cell.row, cell.column);
  }

  // Single cells in a plane of bits, numbered by Layout::bit(). These functions are atomic.
  [[nodiscard]] bool test(Bit bit) const {
    return (__atomic_load_n(byte_of(bit), __ATOMIC_RELAXED) & mask_of(bit)) != 0;
  }
  void set(Bit bit) { __atomic_fetch_or(byte_of(bit), mask_of(bit), __ATOMIC_RELAXED); }
  // Returns whether the bit was set. If several threads clear it at once, only one gets true.
  bool clear(Bit bit) {
    return (__atomic_fetch_and(byte_of(bit), ~mask_of(bit), __ATOMIC_RELAXED) & mask_of(bit)) != 0;
  }
  void prefetch(Bit bit) const { __builtin_prefetch(byte_of(bit)); }

 private:
  [[nodiscard]] Tiles locate(MatrixId matrix) const {
    const Layout::Extent& at = layout_->extent(matrix);
    const int scale = bits_per_cell(cell_width_);
    return {pages_.data() + std::size_t{at.start} * scale, at.bands, at.stride * scale};
  }
  [[nodiscard]] std::uint8_t* byte_of(Bit bit) const { return pages_.data() + bit / 8; }
  static std::uint8_t mask_of(Bit bit) { return static_cast<std::uint8_t>(1 << bit % 8); }

  const Layout* layout_;
  CellWidth cell_width_;
  Pages pages_;
  std::vector<Uniformity> uniformities_;
};

// A null pointer stands for a plane of all ones, as when the side to move has too few stones.
using SharedPlane = std::shared_ptr<const Plane>;

}  // namespace merels
