// The kernels that rearrange a matrix: transposing it, and converting between tiles and rows.
// Highway includes this file once for each instruction set, hence the odd guard.
#if defined(MERELS_SIMD_TRANSPOSE) == defined(HWY_TARGET_TOGGLE)
#ifdef MERELS_SIMD_TRANSPOSE
#undef MERELS_SIMD_TRANSPOSE
#else
#define MERELS_SIMD_TRANSPOSE
#endif

#include "solver/simd/vectors-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace merels::HWY_NAMESPACE {

// std::array's constructor is compiled without the instruction set, and cannot make NEON's vectors.
template <class Item, int size>
using Array = Item[size];  // NOLINT(modernize-avoid-c-arrays)

template <int size>
using Vectors = Array<Vector, size>;

// A square of 8 x 8 cells is transposed in three rounds. Each exchanges the two quarters off the
// diagonal, in squares of side 8, then 4, then 2:
//
//     a B      a C
//     C d  ->  B d
//
// `low` marks quarter B, and C lies `distance` bits above it. In a tile's first round, B is bits 4
// to 7 of bytes 0 to 3, and C is four rows down and four columns left: 4 * 8 - 4 = 28 bits away.
// XOR with the bits in which B and C differ changes each into the other.
template <int distance>
HWY_INLINE void exchange(Vector& with_b, Vector& with_c, std::uint64_t low) {
  const Vector differ = hn::And(hn::Xor(hn::ShiftRight<distance>(with_c), with_b), every_tile(low));
  with_b = hn::Xor(with_b, differ);
  with_c = hn::Xor(with_c, hn::ShiftLeft<distance>(differ));
}

// For bit cells, the square is one tile.
HWY_INLINE void transpose_cells(Vectors<1>& layers) {
  exchange<28>(layers[0], layers[0], 0x00000000F0F0F0F0);
  exchange<14>(layers[0], layers[0], 0x0000CCCC0000CCCC);
  exchange<7>(layers[0], layers[0], 0x00AA00AA00AA00AA);
}

// For byte cells, the square is the same tile in all eight layers.
HWY_INLINE void transpose_cells(Vectors<image_count>& layers) {
  for (const int i : {0, 1, 2, 3}) exchange<32>(layers[i + 4], layers[i], 0x00000000FFFFFFFF);
  for (const int i : {0, 1, 4, 5}) exchange<16>(layers[i + 2], layers[i], 0x0000FFFF0000FFFF);
  for (const int i : {0, 2, 4, 6}) exchange<8>(layers[i + 1], layers[i], 0x00FF00FF00FF00FF);
}

// Transposes a square of whole tiles, with a vector for each band. With four tiles to a vector:
//
//     a0 a1 a2 a3                  a0 b0 a2 b2                  a0 b0 c0 d0
//     b0 b1 b2 b3    interleave    a1 b1 a3 b3     exchange     a1 b1 c1 d1
//     c0 c1 c2 c3       -->        c0 d0 c2 d2      halves      a2 b2 c2 d2
//     d0 d1 d2 d3                  c1 d1 c3 d3       -->        a3 b3 c3 d3
HWY_INLINE void transpose_tiles([[maybe_unused]] Vectors<lanes>& bands) {
#if HWY_TARGET != HWY_SCALAR
  const VectorTag tag;

  for (int i = 0; i < lanes; i += 2) {
    const auto even = hn::InterleaveLower(tag, bands[i], bands[i + 1]);
    bands[i + 1] = hn::InterleaveUpper(tag, bands[i], bands[i + 1]);
    bands[i] = even;
  }
#endif
#if HWY_MAX_BYTES >= 32

  for (int i = 0; i < 2; ++i) {
    const auto left = hn::ConcatLowerLower(tag, bands[i + 2], bands[i]);
    bands[i + 2] = hn::ConcatUpperUpper(tag, bands[i + 2], bands[i]);
    bands[i] = left;
  }
#endif
}

// Transposes the square of tiles at band `top` and tile `left` of `from`, and gives each vector of
// the result to put(vector, band, layer, byte offset).
template <CellWidth cell_width, class Put>
HWY_INLINE void transpose_square(ConstTiles from, int top, int left, int bands, Put put) {
  constexpr int layers = layer_count(cell_width);
  Array<Vectors<lanes>, layers> square;
  for (int i = 0; i < lanes; ++i) {
    // Repeating the last band is what pads the result's bands with their last tile.
    const int band = std::min(top + i, from.bands - 1);
    Vectors<layers> cells;
    for (int k = 0; k < layers; ++k) cells[k] = load(from.band(band, k) + tile_size * left);
    transpose_cells(cells);
    for (int k = 0; k < layers; ++k) square[k][i] = cells[k];
  }
  for (int k = 0; k < layers; ++k) {
    transpose_tiles(square[k]);
    for (int i = 0; i < lanes; ++i) {
      if (left + i < bands) put(square[k][i], left + i, k, tile_size * top);
    }
  }
}

// `from` is likely to be out of the cache, so the loops read it in address order.
template <CellWidth cell_width>
void transpose(ConstTiles from, Tiles to) {
  for (int top = 0; top < to.stride / tile_size; top += lanes) {
    for (int left = 0; left < to.bands; left += lanes) {
      transpose_square<cell_width>(from, top, left, to.bands,
                                   [to](Vector cells, int band, int layer, int at)
                                       HWY_ATTR { store(cells, to.band(band, layer) + at); });
    }
  }
}

// Here it is `to` that is likely to be out of the cache, so the loops write it in address order.
template <CellWidth cell_width>
void combine(ConstTiles outer, ConstTiles inner, Finish finish, Tiles to,
             const std::uint8_t* prefetch_next) {
  const Vector flip = every_byte(finish == Finish::keep ? 0 : 255);
  const Vector increment = every_byte(finish == Finish::invert_and_count ? 1 : 0);
  const auto put = [=](Vector cells, int band, int layer, int at) HWY_ATTR {
    cells = hn::Xor(join<cell_width>(cells, load(outer.band(band, layer) + at)), flip);
    // The maximum keeps 255 from wrapping round to 0.
    if (cell_width == CellWidth::byte) cells = max_bytes(cells, add_bytes(cells, increment));
    store(cells, to.band(band, layer) + at);
  };
  for (int left = 0; left < to.bands; left += lanes) {
    for (int top = 0; top < to.stride / tile_size; top += lanes) {
      for (int line = 0; line < layer_count(cell_width) * lanes * vector_size; line += 64) {
        __builtin_prefetch(prefetch_next + line, 0, 2);
      }
      prefetch_next += layer_count(cell_width) * lanes * vector_size;
      transpose_square<cell_width>(inner, top, left, to.bands, put);
    }
  }
}

// Reorders the 128 bytes of 16 tiles. A byte's address has four bits t for its tile and three bits
// i for its outer image. Interleaving the first 64 bytes with the last 64 rotates each address left
// by one bit, so four rounds make tiles into rows, and three more make the rows into tiles again:
//
//     ttttiii -> tttiiit -> ttiiitt -> tiiittt -> iiitttt
//
// The bytes are read and written 16 at a time, at the given strides. Only the first `vectors`
// groups of 16 are written.
template <int rounds>
HWY_INLINE void interleave(const std::uint8_t* from, std::size_t from_stride, std::uint8_t flip,
                           std::uint8_t* to, std::size_t to_stride, int vectors) {
#if HWY_TARGET == HWY_SCALAR
  for (int at = 0; at < 16 * vectors; ++at) {
    const int was = (at >> rounds | at << (7 - rounds)) & 127;
    to[at / 16 * to_stride + at % 16] = from[was / 16 * from_stride + was % 16] ^ flip;
  }
#else
  const hn::Full128<std::uint8_t> tag;
  Array<hn::Vec128<std::uint8_t>, 8> now;
  for (int i = 0; i < 8; ++i)
    now[i] = hn::Xor(hn::LoadU(tag, from + i * from_stride), hn::Set(tag, flip));
#pragma GCC unroll 4
  for (int round = 0; round < rounds; ++round) {
    Array<hn::Vec128<std::uint8_t>, 8> next;
    for (int i = 0; i < 4; ++i) {
      next[2 * i] = hn::InterleaveLower(tag, now[i], now[i + 4]);
      next[2 * i + 1] = hn::InterleaveUpper(tag, now[i], now[i + 4]);
    }
    for (int i = 0; i < 8; ++i) now[i] = next[i];
  }
  for (int i = 0; i < vectors; ++i) hn::StoreU(now[i], tag, to + i * to_stride);
#endif
}

constexpr std::size_t row_stride = sizeof(PlainRows) / image_count;

template <CellWidth cell_width>
void untile(ConstTiles from, int band, std::uint8_t flip, PlainRows& to) {
  if constexpr (cell_width == CellWidth::bit) {
    for (int at = 0; at < from.stride; at += 16 * tile_size) {
      interleave<4>(from.band(band) + at, 16, flip, &to.rows[0][at / tile_size], row_stride, 8);
    }
  } else {
    for (int at = 0; at < from.stride; at += vector_size) {
      Vectors<image_count> cells;
      for (int k = 0; k < image_count; ++k) cells[k] = load(from.band(band, k) + at);
      transpose_cells(cells);
      for (int k = 0; k < image_count; ++k)
        store(hn::Xor(cells[k], every_byte(flip)), &to.rows[k][at]);
    }
  }
}

template <CellWidth cell_width>
void retile(const PlainRows& from, Tiles to, int band) {
  if constexpr (cell_width == CellWidth::bit) {
    for (int at = 0; at < to.stride; at += 16 * tile_size) {
      interleave<3>(&from.rows[0][at / tile_size], row_stride, 0, to.band(band) + at, 16,
                    std::min(8, (to.stride - at) / 16));
    }
  } else {
    for (int at = 0; at < to.stride; at += vector_size) {
      Vectors<image_count> cells;
      for (int k = 0; k < image_count; ++k) cells[k] = load(&from.rows[k][at]);
      transpose_cells(cells);
      for (int k = 0; k < image_count; ++k) store(cells[k], to.band(band, k) + at);
    }
  }
}

}  // namespace merels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
