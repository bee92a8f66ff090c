// The kernels for bytes, other than the pull. kernels.hpp says what each does.
// Highway includes this file once for each instruction set, hence the odd guard.
#if defined(MERELS_SIMD_BYTE_CELLS) == defined(HWY_TARGET_TOGGLE)
#ifdef MERELS_SIMD_BYTE_CELLS
#undef MERELS_SIMD_BYTE_CELLS
#else
#define MERELS_SIMD_BYTE_CELLS
#endif

#include "solver/simd/byte_tile-inl.hpp"
#include "solver/simd/cells-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace merels::HWY_NAMESPACE {

// The kernels that visit scattered tiles list them first, and fetch this many ahead, so that many
// cache misses are under way at once. The number is an estimate.
constexpr std::size_t tiles_ahead = 32;

// Reorders 64 bits from the order of a tile of bytes, which is by quadrants, to that of a tile of
// bits, which is by rows. A nibble is one row of a quadrant. So in each half, the nibbles of the
// left quadrant (a) and the right one (b) are interleaved: aaaabbbb -> aabbaabb -> abababab.
constexpr std::uint64_t tile_of_bits(std::uint64_t by_byte) {
  const std::uint64_t bytes = (by_byte >> 8 ^ by_byte) & 0x0000FF000000FF00;
  by_byte ^= bytes ^ bytes << 8;
  const std::uint64_t nibbles = (by_byte >> 4 ^ by_byte) & 0x00F000F000F000F0;
  return by_byte ^ nibbles ^ nibbles << 4;
}

// A bit for each byte of a tile, in their order, set where it equals `value`.
HWY_INLINE std::uint64_t bytes_equal_to(const std::uint8_t* tile, std::uint8_t value) {
#if HWY_TARGET == HWY_AVX3_DL
  return hn::Eq(load_tile(tile), tile_of(value)).raw;
#else
  std::uint64_t bits = 0;
  for (int at = 0; at < byte_tile_size; at += vector_size)
    bits |= bits_where(load(tile + at), value) << at;
  return bits;
#endif
}

inline void store_in_tiles(std::span<const TileBits> tiles, std::uint8_t value,
                           std::uint8_t* cells) {
  for (std::size_t i = 0; i < std::min(tiles.size(), tiles_ahead); ++i)
    __builtin_prefetch(cells + byte_tile_size * tiles[i].tile);
  for (std::size_t i = 0; i < tiles.size(); ++i) {
    __builtin_prefetch(cells +
                       byte_tile_size * tiles[std::min(i + tiles_ahead, tiles.size() - 1)].tile);
    std::uint8_t* const to = cells + byte_tile_size * tiles[i].tile;
    store_tile(choose_cells(tiles[i].bits, bit_positions[0], tile_of(value), load_tile(to)), to);
  }
}

inline void masked_store(std::span<const std::uint8_t> bits, std::uint8_t value,
                         std::uint8_t* cells) {
  TileList list;  // NOLINT(*-member-init): written before read
  store_in_tiles(list_tiles(bits, list), value, cells);
}

inline void bytes_of_bits(std::span<const std::uint8_t> bits, std::uint8_t value,
                          std::uint8_t* cells) {
  for (std::size_t at = 0; at < bits.size(); at += tile_size, cells += byte_tile_size) {
    store_tile(choose_cells(tile_at(&bits[at]), bit_positions[0], tile_of(value), tile_of(0)),
               cells);
  }
}

inline void bits_of_unwinnable(const std::uint8_t* cells, std::uint8_t flip,
                               std::span<std::uint8_t> bits) {
  for (std::size_t at = 0; at < bits.size(); at += tile_size, cells += byte_tile_size) {
    __builtin_prefetch(cells + tiles_ahead * byte_tile_size);
    const std::uint64_t tile =
        tile_of_bits(bytes_equal_to(cells, 255 ^ flip)) ^ inner_images_tile(flip);
    std::memcpy(&bits[at], &tile, tile_size);
  }
}

inline DueCells find_due_cells(const std::uint8_t* cells, std::uint8_t flip, std::uint8_t value,
                               std::span<std::uint8_t> next, TileBits* found) {
  // Adding ~value subtracts value + 1, which wraps all cells up to `value` round to the top, so a
  // plain minimum finds the least one above it. For a value of 5, the cells 3, 5, 7 and 9 become
  // 253, 255, 1 and 3, and the minimum of 1 stands for 7.
  const auto lower = static_cast<std::uint8_t>(~value);
  const Vector none = every_byte(static_cast<std::uint8_t>(255 + lower));
  Vector least_left = none;
  std::array<std::uint16_t, most_tiles> due;  // NOLINT(*-member-init)
  std::size_t count = 0;
  for (std::size_t at = 0; at < next.size(); at += vector_size) {
    const Vector distances = load(&next[at]);
    least_left = min_bytes(least_left, add_bytes(distances, every_byte(lower)));
    for (std::uint64_t bits = bits_where(distances, value); bits != 0; bits &= bits - 1)
      due[count++] = static_cast<std::uint16_t>(at + std::countr_zero(bits));
  }

  for (std::size_t i = 0; i < std::min(count, tiles_ahead); ++i)
    __builtin_prefetch(cells + byte_tile_size * due[i]);
  for (std::size_t i = 0; i < count; ++i) {
    __builtin_prefetch(cells + byte_tile_size * due[std::min(i + tiles_ahead, count - 1)]);
    const std::uint8_t* const tile = cells + byte_tile_size * due[i];
    Vector least = none;
    for (int at = 0; at < byte_tile_size; at += vector_size) {
      const Vector distances = hn::Xor(load(tile + at), every_byte(flip));
      least = min_bytes(least, add_bytes(distances, every_byte(lower)));
    }
    least_left = min_bytes(least_left, least);
    found[i] = {due[i], tile_of_bits(bytes_equal_to(tile, value ^ flip))};
    next[due[i]] = static_cast<std::uint8_t>(least_byte(least) - lower);
  }
  return {count, static_cast<std::uint8_t>(least_byte(least_left) - lower)};
}

// Masks with a bit for each byte of a tile. bytes_of_images[0][set] selects the rows of a set of
// outer images, and bytes_of_images[1][set] the columns of a set of inner images.
constexpr auto bytes_of_images = [] {
  std::array<std::array<std::uint64_t, 256>, 2> tables = {};
  for (Points images = 0; images < 256; ++images) {
    for (const Symmetry image : EachSymmetry(images)) {
      for (const Symmetry other : all_symmetries) {
        tables[0][images] |= std::uint64_t{1} << byte_in_tile(image, other);
        tables[1][images] |= std::uint64_t{1} << byte_in_tile(other, image);
      }
    }
  }
  return tables;
}();

inline std::size_t select(const std::uint8_t* band, std::uint8_t left_out, ImageSet rows,
                          std::span<const ImageSet> columns, std::uint8_t* to) {
  std::uint8_t* end = to;
  for (const ImageSet images : columns) {
    const std::uint64_t chosen = bytes_of_images[0][rows] & bytes_of_images[1][images];
    __builtin_prefetch(band + 2 * tiles_ahead * byte_tile_size);
    const std::uint64_t kept = chosen & ~bytes_equal_to(band, left_out);
    if (kept != 0) end = copy_kept<byte_tile_size>(band, kept, end);
    band += byte_tile_size;
  }
  return end - to;
}

inline std::size_t compress(std::span<const std::uint8_t> from, std::uint8_t* to) {
  std::uint8_t* end = to;
  for (; from.size() >= byte_tile_size; from = from.subspan(byte_tile_size)) {
    const std::uint64_t kept = ~bytes_equal_to(from.data(), 255);
    if (kept != 0) end = copy_kept<byte_tile_size>(from.data(), kept, end);
  }
  return std::remove_copy(from.begin(), from.end(), end, 255) - to;
}

// Converts four quadrants that lie side by side into 16 cells of four rows, or back. A *piece* is
// the four bytes of one row within one quadrant, so either way this transposes the pieces:
//
//     quadrant a   a0 a1 a2 a3           row 0   a0 b0 c0 d0
//     quadrant b   b0 b1 b2 b3    <->    row 1   a1 b1 c1 d1
//     quadrant c   c0 c1 c2 c3           row 2   a2 b2 c2 d2
//     quadrant d   d0 d1 d2 d3           row 3   a3 b3 c3 d3
HWY_INLINE void transpose_pieces(const std::array<const std::uint8_t*, 4>& from, std::uint8_t flip,
                                 const std::array<std::uint8_t*, 4>& to) {
#if HWY_TARGET == HWY_SCALAR
  for (int i = 0; i < 4; ++i) {
    for (int at = 0; at < quadrant_size; ++at) to[i][at] = from[at / 4][4 * i + at % 4] ^ flip;
  }
#else
  const hn::Full128<std::uint8_t> bytes;
  const hn::Full128<std::uint32_t> tag;
  Array<hn::Vec128<std::uint32_t>, 4> in;
  for (int i = 0; i < 4; ++i)
    in[i] = hn::BitCast(tag, hn::Xor(hn::LoadU(bytes, from[i]), hn::Set(bytes, flip)));
  const Array<hn::Vec128<std::uint32_t>, 4> half = {
      hn::InterleaveLower(tag, in[0], in[2]), hn::InterleaveLower(tag, in[1], in[3]),
      hn::InterleaveUpper(tag, in[0], in[2]), hn::InterleaveUpper(tag, in[1], in[3])};
  for (int i = 0; i < 4; i += 2) {
    hn::StoreU(hn::BitCast(bytes, hn::InterleaveLower(tag, half[i], half[i + 1])), bytes, to[i]);
    hn::StoreU(hn::BitCast(bytes, hn::InterleaveUpper(tag, half[i], half[i + 1])), bytes,
               to[i + 1]);
  }
#endif
}

// The upper or the lower four quadrants of two tiles, and the parts of rows that hold those cells.
template <class Byte>
HWY_INLINE std::array<Byte*, 4> four_quadrants(Byte* tiles, int top_row) {
  Byte* const first = tiles + byte_in_tile(top_row, 0);
  return {first, first + quadrant_size, first + byte_tile_size,
          first + byte_tile_size + quadrant_size};
}
template <class Byte>
HWY_INLINE std::array<Byte*, 4> four_rows(Byte* first) {
  return {first, first + row_stride, first + 2 * row_stride, first + 3 * row_stride};
}

inline void untile_bytes(ConstTiles from, int band, std::uint8_t flip, PlainRows& to) {
  for (int at = 0; at < from.stride; at += 2 * byte_tile_size) {
    for (const int row : {0, 4}) {
      __builtin_prefetch(from.band(band + 1) + at + row / 4 * byte_tile_size, 0, 2);
      transpose_pieces(four_quadrants(from.band(band) + at, row), flip,
                       four_rows(&to.rows[row][at / 8]));
    }
  }
}

inline void retile_bytes(const PlainRows& from, Tiles to, int band) {
  for (int at = 0; at < to.stride; at += 2 * byte_tile_size) {
    for (const int row : {0, 4}) {
      transpose_pieces(four_rows(&from.rows[row][at / 8]), 0,
                       four_quadrants(to.band(band) + at, row));
    }
  }
}

// For each set of eight lanes, the rank of each member, and a zeroing index for the others:
// 0b00101100 gives . . 0 1 . 2 . .
constexpr auto member_ranks = [] {
  std::array<std::uint64_t, 256> table = {};
  for (Points set = 0; set < table.size(); ++set) {
    std::uint64_t rank = 0;
    for (int lane = 0; lane < 8; ++lane)
      table[set] |= ((set >> lane & 1) != 0 ? rank++ : 0x80) << 8 * lane;
  }
  return table;
}();

// The unmarked cells must become 255, but a shuffle can write only zeros there. So the bytes are
// inverted before it and again after it.
inline std::size_t expand(ByteSpan marks, const std::uint8_t* from, std::uint8_t flip,
                          std::uint8_t* to) {
  const std::uint8_t* next = from;
#if HWY_TARGET == HWY_AVX3_DL
  for (; marks.size() >= tile_size; marks = marks.subspan(tile_size), to += byte_tile_size) {
    const std::uint64_t set = tile_at(marks.data());
    const ByteTile cells = {_mm512_mask_expandloadu_epi8(tile_of(255).raw, set, next)};
    store_tile(flip_and_add(cells, flip, 0), to);
    next += hwy::PopCount(set);
  }
#endif
  const Vector back = every_byte(static_cast<std::uint8_t>(~flip));
  for (const std::uint8_t set : marks) {
    const Vector spread =
        shuffle(hn::Not(every_tile(tile_at(next))), every_tile(member_ranks[set]));
    const std::uint64_t cells = hn::GetLane(hn::Xor(spread, back));
    std::memcpy(to, &cells, sizeof cells);
    next += hwy::PopCount(set);
    to += sizeof cells;
  }
  return next - from;
}

}  // namespace merels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
