// How the cells of one matrix lie in memory. docs/internals/moves.md follows a move through this
// layout.
//
// One outer orbit and one inner orbit make a *tile* of 8 x 8 cells, which is one 64-bit word. The
// tiles of one outer orbit lie side by side and make a *band*:
//
//                       inner image = bit
//                       0 1 2 3 4 5 6 7
//     outer image   0   . . . . . . . .   . . . . . . . .   ...
//       = byte      1   . . . . . . . .   . . x . . . . .         x: row 1, column 10,
//                   :                                                or bit 2 of byte 9
//                   7   . . . . . . . .   . . . . . . . .
//                       \____tile 0___/   \____tile 1___/
//
// A move on the outer ring takes all eight images of an orbit to the images of one other orbit. So
// it takes one band to another, and shuffles the bytes of each tile on the way. Plain rows would be
// simpler, but are often too short to fill a vector.
//
// A band is padded to whole vectors with copies of its last tile. When a cell is a byte, the tiles
// lie in the same order, and each is a cache line: see byte_tiles.hpp.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <utility>

#include "db/index/rings.hpp"

namespace merels {

// What a cell holds: a bit for an outcome, or a byte for a distance.
enum class CellWidth : std::uint8_t { bit, byte };

constexpr int bits_per_cell(CellWidth cell_width) { return cell_width == CellWidth::bit ? 1 : 8; }

// Whether all bits of a matrix are known to be equal, so that a pass need not read it. It is always
// safe to call a matrix `mixed`.
enum class Uniformity : std::uint8_t { zeros, ones, mixed };

inline constexpr int tile_size = 8;  // in bytes, for bit cells
// The kernels for bits use at most 256 bits of a vector. Wider vectors are no faster, because bands
// are short and would need more padding.
inline constexpr int tiles_per_vector = 4;

// Rounds a number of tiles up to whole vectors.
constexpr int padded(int tiles) {
  return (tiles + tiles_per_vector - 1) / tiles_per_vector * tiles_per_vector;
}

// Every width, in tiles, that a padded band can have. The pull kernel is compiled for each.
using BandWidths = std::integer_sequence<int, 4, 8, 12, 16, 24, 40, 60, 76>;

// The bytes in a band of this many tiles, with its padding.
constexpr int band_size(int tiles) { return tile_size * padded(tiles); }
inline constexpr int widest_band = band_size(Rings::widest_material);
inline constexpr std::size_t largest_bit_matrix = std::size_t{widest_band} * Rings::widest_material;
inline constexpr std::size_t most_tiles = largest_bit_matrix / tile_size;

// Some cells of one tile. A TileList is large scratch space, so these have no initial values. They
// are packed because a solve keeps millions.
struct [[gnu::packed]] TileBits {
  std::uint16_t tile;  // counted from the start of the matrix
  std::uint64_t bits;
};
using TileList = std::array<TileBits, most_tiles>;

// A set of the eight images of an orbit.
using ImageSet = std::uint8_t;
inline constexpr ImageSet all_images = 0xFF;

// For each set of outer images, the tile in which just their cells are set. The set 0b101 gives
// 0x0000000000FF00FF.
inline constexpr std::array<std::uint64_t, 256> outer_images_tile = [] {
  std::array<std::uint64_t, 256> tiles = {};
  for (Points images = 0; images < tiles.size(); ++images) {
    for (const Symmetry image : EachSymmetry(images))
      tiles[images] |= std::uint64_t{0xFF} << 8 * image;
  }
  return tiles;
}();

// The same for inner images. The product repeats the set in each byte: 0b101 gives
// 0x0505050505050505.
constexpr std::uint64_t inner_images_tile(ImageSet images) { return images * 0x0101010101010101U; }

// A view of one matrix in memory, which it does not own.
template <class Byte>
struct TilesOf {
  Byte* data = nullptr;  // aligned to a vector
  int bands = 0;
  int stride = 0;  // bytes from one band to the next

  [[nodiscard]] Byte* band(int number) const { return data + std::ptrdiff_t{number} * stride; }
  [[nodiscard]] std::size_t size() const { return static_cast<std::size_t>(bands) * stride; }

  // In a matrix of bits, the cell is bit `column % 8` of this byte.
  [[nodiscard]] Byte& byte(Image row, Image column) const {
    return band(row / 8)[column / 8 * tile_size + row % 8];
  }

  [[nodiscard]] TilesOf<const Byte> view() const { return {data, bands, stride}; }
};

using Tiles = TilesOf<std::uint8_t>;
using ConstTiles = TilesOf<const std::uint8_t>;

// Views `data` as a matrix of these materials.
// NOLINTNEXTLINE(readability-non-const-parameter): the result is written through
inline Tiles tiles_at(std::uint8_t* data, MaterialId row_material, MaterialId column_material,
                      CellWidth cell_width = CellWidth::bit) {
  const Rings& rings = Rings::get();
  return {data, rings.material(row_material).orbits,
          bits_per_cell(cell_width) * band_size(rings.material(column_material).orbits)};
}

}  // namespace merels
