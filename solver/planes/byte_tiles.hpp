// How the cells of a tile lie in memory when each is a byte.
//
// The 64 bytes are four *quadrants* of 4 x 4 cells. Images 0 to 3 are the rotations of a ring, and
// images 4 to 7 are its reflections:
//
//                            inner image
//                       0  1  2  3    4  5  6  7
//     outer image  0    0  1  2  3   16 17 18 19
//                  :        ...           ...
//                  3   12 13 14 15   28 29 30 31
//
//                  4   32 33 34 35   48 49 50 51
//                  :        ...           ...
//                  7   44 45 46 47   60 61 62 63
//
// A move or a symmetry takes the four rotations either to the rotations or to the reflections. So
// whatever is done to the rows and the columns, and even if they are exchanged, each quadrant of
// the result is a shuffle of one quadrant of the source. That is one instruction, and so a matrix
// of bytes never has to be transposed.
#pragma once

#include "solver/planes/tiles.hpp"

namespace merels {

inline constexpr int quadrant_size = 16;
inline constexpr int byte_tile_size = 4 * quadrant_size;
inline constexpr std::size_t largest_byte_matrix = most_tiles * byte_tile_size;

// The number in the picture.
constexpr int byte_in_tile(int row, int column) {
  return row / 4 * 32 + column / 4 * 16 + row % 4 * 4 + column % 4;
}

// The cell of a matrix of bytes.
template <class Byte>
Byte& byte_cell(TilesOf<Byte> tiles, Image row, Image column) {
  return tiles.band(row / 8)[column / 8 * byte_tile_size + byte_in_tile(row % 8, column % 8)];
}

// A matrix of bytes, seen with either of its rings in the rows.
template <class Byte>
struct OrientedTilesOf {
  TilesOf<Byte> stored = {};
  bool transposed = false;

  // The bytes from one band of this view to the next, and from one tile of a band to the next.
  [[nodiscard]] int band_step() const { return transposed ? byte_tile_size : stored.stride; }
  [[nodiscard]] int tile_step() const { return transposed ? stored.stride : byte_tile_size; }
};

using OrientedTiles = OrientedTilesOf<std::uint8_t>;
using ConstOrientedTiles = OrientedTilesOf<const std::uint8_t>;

}  // namespace merels
