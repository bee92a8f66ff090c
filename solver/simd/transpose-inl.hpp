// The kernels that rearrange a matrix of bits: transposing it, and converting between tiles and
// rows.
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

#if HWY_TARGET == HWY_AVX3_DL

// Multiplying a byte that has only bit j set by a tile picks out column j of the tile, last row
// first. So the rows are reversed beforehand.
HWY_INLINE Vector transpose_cells(Vector tiles) {
  alignas(16) static constexpr SixteenBytes reversed = {7,  6,  5,  4,  3,  2,  1, 0,
                                                        15, 14, 13, 12, 11, 10, 9, 8};
  return multiply_bits(every_tile(0x8040201008040201), shuffle(tiles, shuffle_indices(reversed)));
}

#else

// Exchanges the bits that `low` marks with those that lie `distance` bits above them. XOR with the
// bits in which the two differ changes each into the other.
template <int distance>
HWY_INLINE Vector exchange_bits(Vector tiles, std::uint64_t low) {
  const Vector differ = hn::And(hn::Xor(hn::ShiftRight<distance>(tiles), tiles), every_tile(low));
  return hn::Xor(hn::Xor(tiles, differ), hn::ShiftLeft<distance>(differ));
}

// A tile is transposed in three rounds. Each exchanges the two quarters off the diagonal, in
// squares of side 8, then 4, then 2:
//
//     a B      a C
//     C d  ->  B d
//
// In the first round, B is bits 4 to 7 of bytes 0 to 3, and C is four rows down and four columns
// left: 4 * 8 - 4 = 28 bits away.
HWY_INLINE Vector transpose_cells(Vector tiles) {
  tiles = exchange_bits<28>(tiles, 0x00000000F0F0F0F0);
  tiles = exchange_bits<14>(tiles, 0x0000CCCC0000CCCC);
  return exchange_bits<7>(tiles, 0x00AA00AA00AA00AA);
}

#endif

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
// the result to put(vector, band, byte offset).
template <class Put>
HWY_INLINE void transpose_square(ConstTiles from, int top, int left, int bands, Put put) {
  Vectors<lanes> square;
  for (int i = 0; i < lanes; ++i) {
    // Repeating the last band is what pads the result's bands with their last tile.
    const int band = std::min(top + i, from.bands - 1);
    square[i] = transpose_cells(load(from.band(band) + tile_size * left));
  }
  transpose_tiles(square);
  for (int i = 0; i < lanes; ++i) {
    if (left + i < bands) put(square[i], left + i, tile_size * top);
  }
}

// `from` is likely to be out of the cache, so the loops read it in address order.
inline void transpose(ConstTiles from, Tiles to) {
  for (int top = 0; top < to.stride / tile_size; top += lanes) {
    for (int left = 0; left < to.bands; left += lanes) {
      transpose_square(from, top, left, to.bands, [to](Vector cells, int band, int at) HWY_ATTR {
        store(cells, to.band(band) + at);
      });
    }
  }
}

// Here it is `to` that is likely to be out of the cache, so the loops write it in address order.
inline void combine(ConstTiles outer, ConstTiles inner, Finish finish, Tiles to) {
  const Vector flip = every_byte(finish == Finish::keep ? 0 : 255);
  const auto put = [=](Vector cells, int band, int at) HWY_ATTR {
    store(hn::Xor(hn::Or(cells, load(outer.band(band) + at)), flip), to.band(band) + at);
  };
  for (int left = 0; left < to.bands; left += lanes) {
    for (int top = 0; top < to.stride / tile_size; top += lanes) {
      transpose_square(inner, top, left, to.bands, put);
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

inline void untile_bits(ConstTiles from, int band, std::uint8_t flip, PlainRows& to) {
  for (int at = 0; at < from.stride; at += 16 * tile_size) {
    interleave<4>(from.band(band) + at, 16, flip, &to.rows[0][at / tile_size], row_stride, 8);
  }
}

inline void retile_bits(const PlainRows& from, Tiles to, int band) {
  for (int at = 0; at < to.stride; at += 16 * tile_size) {
    interleave<3>(&from.rows[0][at / tile_size], row_stride, 0, to.band(band) + at, 16,
                  std::min(8, (to.stride - at) / 16));
  }
}

}  // namespace merels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
