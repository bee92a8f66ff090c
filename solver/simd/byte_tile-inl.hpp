// A tile of bytes in registers, and the operations on it from which the kernels for bytes are
// built. Highway includes this file once for each instruction set, hence the odd guard.
#if defined(MERELS_SIMD_BYTE_TILE) == defined(HWY_TARGET_TOGGLE)
#ifdef MERELS_SIMD_BYTE_TILE
#undef MERELS_SIMD_BYTE_TILE
#else
#define MERELS_SIMD_BYTE_TILE
#endif

#include "solver/simd/vectors-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace merels::HWY_NAMESPACE {

// For each byte of a tile of bytes, this says where the same cell lies in a tile of bits.
struct BitPositions {
  std::array<std::uint8_t, byte_tile_size> bytes = {};    // 0 to 7
  std::array<std::uint8_t, byte_tile_size> masks = {};    // for the bit within that byte
  std::array<std::uint8_t, byte_tile_size> numbers = {};  // of the bit, 0 to 63
};

// Entry 0 is for a tile of bytes as it is, and entry 1 for one that is stored transposed.
alignas(64) constexpr std::array<BitPositions, 2> bit_positions = [] {
  std::array<BitPositions, 2> tables = {};
  for (const Symmetry outer : all_symmetries) {
    for (const Symmetry inner : all_symmetries) {
      const std::array at = {byte_in_tile(outer, inner), byte_in_tile(inner, outer)};
      for (const int transposed : {0, 1}) {
        tables[transposed].bytes[at[transposed]] = outer;
        tables[transposed].masks[at[transposed]] = 1 << inner;
        tables[transposed].numbers[at[transposed]] = 8 * outer + inner;
      }
    }
  }
  return tables;
}();

#if HWY_TARGET == HWY_AVX3_DL  // A tile is one vector, in which any byte can go anywhere.

using TileTag = hn::ScalableTag<std::uint8_t>;
using ByteTile = hn::Vec<TileTag>;
constexpr int tile_parts = 1;

HWY_INLINE ByteTile load_tile(const std::uint8_t* from) { return hn::LoadU(TileTag(), from); }
HWY_INLINE ByteTile tile_of(std::uint8_t byte) { return hn::Set(TileTag(), byte); }
HWY_INLINE void store_tile(ByteTile tile, std::uint8_t* to) { hn::StoreU(tile, TileTag(), to); }
HWY_INLINE void stream_tile(ByteTile tile, std::uint8_t* to) { hn::Stream(tile, TileTag(), to); }
HWY_INLINE ByteTile max_cells(ByteTile a, ByteTile b) { return hn::Max(a, b); }
HWY_INLINE bool is_zero(ByteTile tile) { return hn::AllTrue(TileTag(), hn::Eq(tile, tile_of(0))); }

HWY_INLINE ByteTile flip_and_add(ByteTile tile, std::uint8_t flip, std::uint8_t increment) {
  return hn::SaturatedAdd(hn::Xor(tile, tile_of(flip)), tile_of(increment));
}

HWY_INLINE ByteTile shuffle_tile(const std::uint8_t* from, const TileShuffle& how) {
  return {_mm512_maskz_permutexvar_epi8(how.moved, load_tile(how.order.data()).raw,
                                        load_tile(from).raw)};
}

HWY_INLINE ByteTile choose_cells(std::uint64_t bits, const BitPositions& positions,
                                 ByteTile where_set, ByteTile where_clear) {
  const __mmask64 mask = _mm512_bitshuffle_epi64_mask(
      _mm512_set1_epi64(static_cast<std::int64_t>(bits)), load_tile(positions.numbers.data()).raw);
  return {_mm512_mask_mov_epi8(where_clear.raw, mask, where_set.raw)};
}

#else  // A tile is several vectors, which are called its parts.

constexpr int tile_parts = byte_tile_size / vector_size;

struct ByteTile {
  // The compiler's own constructor would lack the instruction set, as vectors-inl.hpp explains.
  HWY_INLINE ByteTile() {}  // NOLINT(*-use-equals-default,*-member-init)

  Vectors<tile_parts> parts;
};

// The tile whose part at byte `at` is make(at).
template <class Make>
HWY_INLINE ByteTile make_tile(Make make) {
  ByteTile tile;
  for (int part = 0; part < tile_parts; ++part) tile.parts[part] = make(part * vector_size);
  return tile;
}
HWY_INLINE Vector part_at(const ByteTile& tile, int at) { return tile.parts[at / vector_size]; }

HWY_INLINE ByteTile load_tile(const std::uint8_t* from) {
  return make_tile([&](int at) HWY_ATTR { return load(from + at); });
}
HWY_INLINE ByteTile tile_of(std::uint8_t byte) {
  return make_tile([&](int) HWY_ATTR { return every_byte(byte); });
}
HWY_INLINE void store_tile(const ByteTile& tile, std::uint8_t* to) {
  for (int at = 0; at < byte_tile_size; at += vector_size) store(part_at(tile, at), to + at);
}

// Stores past the cache, which saves reading the old tile from memory first. `to` must be aligned.
HWY_INLINE void stream_tile(const ByteTile& tile, std::uint8_t* to) {
  for (int at = 0; at < byte_tile_size; at += vector_size) stream(part_at(tile, at), to + at);
}

HWY_INLINE ByteTile max_cells(const ByteTile& a, const ByteTile& b) {
  return make_tile([&](int at) HWY_ATTR { return max_bytes(part_at(a, at), part_at(b, at)); });
}

HWY_INLINE bool is_zero(const ByteTile& tile) {
  std::uint64_t nonzero = 0;
  for (const Vector part : tile.parts) nonzero |= nonzero_tiles(part);
  return nonzero == 0;
}

// Each cell XOR `flip`, plus `increment`, but at most 255.
HWY_INLINE ByteTile flip_and_add(const ByteTile& tile, std::uint8_t flip, std::uint8_t increment) {
  return make_tile([&](int at) HWY_ATTR {
    const Vector flipped = hn::Xor(part_at(tile, at), every_byte(flip));
    return max_bytes(flipped, add_bytes(flipped, every_byte(increment)));
  });
}

HWY_INLINE ByteTile shuffle_tile(const std::uint8_t* from, const TileShuffle& how) {
  return make_tile([&](int at) HWY_ATTR { return load_shuffled(from, how, at / vector_size); });
}

// Takes each cell from one of two tiles, as its bit in a tile of bits says.
HWY_INLINE ByteTile choose_cells(std::uint64_t bits, const BitPositions& positions,
                                 const ByteTile& where_set, const ByteTile& where_clear) {
  return make_tile([&](int at) HWY_ATTR {
    const Vector own_bit =
        hn::And(shuffle(every_tile(bits), load(&positions.bytes[at])), load(&positions.masks[at]));
    const Vector clear = equal_bytes(own_bit, every_tile(0));
    return hn::Or(hn::And(clear, part_at(where_clear, at)),
                  hn::AndNot(clear, part_at(where_set, at)));
  });
}

#endif

}  // namespace merels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
