// How a matrix lies in memory.
//
// One outer orbit and one inner orbit make a *tile* of 8 x 8 cells, which is one 64-bit word:
//
//                       inner seat = bit
//                       0 1 2 3 4 5 6 7
//     outer seat    0   . . . . . . . .       A move of the outer ring takes all eight seats of an
//       = byte      1   . . x . . . . .       orbit to the seats of one other orbit, so it is a
//                   :                         shuffle of the bytes of each tile in a *band*:
//                   7   . . . . . . . .       the tiles of one outer orbit, side by side.
//
// A band is padded to whole vectors with copies of its last tile. For distances, each bit becomes
// a byte: there are eight such matrices, or *layers*, and layer h holds inner seat h.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <utility>

#include "db/index/rings.hpp"

namespace merels {

// What a cell holds: a bit for an outcome, or a byte for a distance.
enum class Depth : std::uint8_t { bit, byte };

constexpr int layer_count(Depth depth) { return depth == Depth::bit ? 1 : turn_count; }

inline constexpr int tile_size = 8;  // in bytes
inline constexpr int tiles_per_vector = 4;

constexpr int padded(int tiles) {
  return (tiles + tiles_per_vector - 1) / tiles_per_vector * tiles_per_vector;
}

// Every padded width that a shape has.
using BandWidths = std::integer_sequence<int, 4, 8, 12, 16, 24, 40, 60, 76>;

// In bytes.
constexpr int band_size(int tiles) { return tile_size * padded(tiles); }
inline constexpr int widest_band = band_size(Rings::widest_shape);
inline constexpr std::size_t largest_layer = std::size_t{widest_band} * Rings::widest_shape;

// A set of the eight seats of an orbit.
using Seats = std::uint8_t;
inline constexpr Seats all_seats = 0xFF;

// The tile with all cells set in these outer seats: 0b101 gives 0x0000000000FF00FF.
inline constexpr std::array<std::uint64_t, 256> outer_seats_tile = [] {
  std::array<std::uint64_t, 256> tiles = {};
  for (Points seats = 0; seats < tiles.size(); ++seats) {
    for (const Turn seat : EachTurn(seats)) tiles[seats] |= std::uint64_t{0xFF} << 8 * seat;
  }
  return tiles;
}();

constexpr std::uint64_t inner_seats_tile(Seats seats) { return seats * 0x0101010101010101U; }

template <class Byte>
struct TilesOf {
  Byte* data = nullptr;  // aligned to a vector
  int bands = 0;
  int stride = 0;              // from one band to the next
  std::size_t layer_step = 0;  // from one layer to the next

  [[nodiscard]] Byte* band(int number, int layer = 0) const {
    return data + layer * layer_step + std::ptrdiff_t{number} * stride;
  }
  [[nodiscard]] std::size_t layer_size() const { return static_cast<std::size_t>(bands) * stride; }

  // The byte that holds a cell: for bits, as its bit `column % 8`.
  [[nodiscard]] Byte& byte(Seat row, Seat column, int layer = 0) const {
    return band(row / 8, layer)[column / 8 * tile_size + row % 8];
  }

  // What is left of each layer from this byte on.
  [[nodiscard]] TilesOf from(std::size_t offset) const { return {data + offset, 0, 0, layer_step}; }
  [[nodiscard]] TilesOf<const Byte> view() const { return {data, bands, stride, layer_step}; }
};

using Tiles = TilesOf<std::uint8_t>;
using ConstTiles = TilesOf<const std::uint8_t>;

// A matrix of these shapes, its layers one after another from `data`.
// NOLINTNEXTLINE(readability-non-const-parameter): the result is written through
inline Tiles tiles_at(std::uint8_t* data, ShapeId row_shape, ShapeId column_shape) {
  const int bands = Rings::get().shape(row_shape).orbits;
  const int stride = band_size(Rings::get().shape(column_shape).orbits);
  return {data, bands, stride, static_cast<std::size_t>(bands) * stride};
}

}  // namespace merels
