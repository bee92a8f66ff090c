// Vectors of tiles, and the operations on their bytes from which the kernels are built.
// Highway includes this file once for each instruction set, hence the odd guard.
#if defined(MERELS_SIMD_VECTORS) == defined(HWY_TARGET_TOGGLE)
#ifdef MERELS_SIMD_VECTORS
#undef MERELS_SIMD_VECTORS
#else
#define MERELS_SIMD_VECTORS
#endif

#include <hwy/highway.h>

#include <algorithm>
#include <bit>
#include <cstring>

#include "solver/simd/kernels.hpp"

HWY_BEFORE_NAMESPACE();
namespace merels::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

static_assert(std::endian::native == std::endian::little);

using VectorTag = hn::CappedTag<std::uint64_t, tiles_per_vector>;
using Vector = hn::Vec<VectorTag>;
constexpr int lanes = static_cast<int>(hn::MaxLanes(VectorTag()));
constexpr int vector_size = lanes * tile_size;

// std::array's constructor is compiled without the instruction set, and cannot make NEON's vectors.
template <class Item, int size>
using Array = Item[size];  // NOLINT(modernize-avoid-c-arrays)

template <int size>
using Vectors = Array<Vector, size>;

using SixteenBytes = std::array<std::uint8_t, 16>;

HWY_INLINE std::uint64_t tile_at(const std::uint8_t* bytes) {
  std::uint64_t tile = 0;
  std::memcpy(&tile, bytes, sizeof tile);
  return tile;
}

HWY_INLINE Vector every_tile(std::uint64_t tile) { return hn::Set(VectorTag(), tile); }
HWY_INLINE Vector every_byte(std::uint8_t byte) { return every_tile(inner_images_tile(byte)); }
HWY_INLINE std::uint64_t sum_of_tiles(Vector v) {
  return hn::GetLane(hn::SumOfLanes(VectorTag(), v));
}

#if HWY_TARGET != HWY_SCALAR

using ByteTag = hn::Repartition<std::uint8_t, VectorTag>;
HWY_INLINE hn::Vec<ByteTag> as_bytes(Vector v) { return hn::BitCast(ByteTag(), v); }
HWY_INLINE Vector as_tiles(hn::Vec<ByteTag> v) { return hn::BitCast(VectorTag(), v); }

HWY_INLINE Vector load(const std::uint8_t* from) { return as_tiles(hn::LoadU(ByteTag(), from)); }
HWY_INLINE void store(Vector v, std::uint8_t* to) { hn::StoreU(as_bytes(v), ByteTag(), to); }

HWY_INLINE void stream(Vector v, std::uint8_t* to) { hn::Stream(as_bytes(v), ByteTag(), to); }

HWY_INLINE Vector max_bytes(Vector a, Vector b) {
  return as_tiles(hn::Max(as_bytes(a), as_bytes(b)));
}
HWY_INLINE Vector add_bytes(Vector a, Vector b) {
  return as_tiles(hn::Add(as_bytes(a), as_bytes(b)));
}

// Gives 255 in each byte in which `a` and `b` are equal, and 0 in the others.
HWY_INLINE Vector equal_bytes(Vector a, Vector b) {
  return as_tiles(hn::VecFromMask(ByteTag(), hn::Eq(as_bytes(a), as_bytes(b))));
}

// The number of set bits in each tile.
HWY_INLINE Vector count_in_tiles(Vector tiles) {
#if HWY_TARGET == HWY_AVX3_DL
  return hn::PopulationCount(tiles);
#else
  return hn::SumsOf8(hn::PopulationCount(as_bytes(tiles)));
#endif
}

#if HWY_TARGET == HWY_AVX3_DL
// GFNI multiplies each byte by a tile, as a vector by a matrix of bits: bit i of the result is the
// parity of the byte AND byte 7 - i of the tile. Highway 1.0 does not enable its intrinsics.
HWY_INLINE Vector multiply_bits(Vector bytes, Vector tiles) {
  Vector product;
  asm("vgf2p8affineqb $0, %2, %1, %0" : "=v"(product.raw) : "v"(bytes.raw), "v"(tiles.raw));
  return product;
}
#endif

// Sixteen bytes, repeated across a vector, as a table for look_up().
using NibbleTable = Vector;
HWY_INLINE NibbleTable table_of(const SixteenBytes& bytes) {
  return as_tiles(hn::LoadDup128(ByteTag(), bytes.data()));
}

// Replaces each byte, which must be below 16, with that entry of the table.
HWY_INLINE Vector look_up(NibbleTable table, Vector nibbles) {
  return as_tiles(hn::TableLookupBytes(as_bytes(table), as_bytes(nibbles)));
}

// Byte i of each pair of tiles comes from byte order[i], or is 0 if that has its top bit set.
HWY_INLINE Vector shuffle(Vector tiles, Vector order) {
  return as_tiles(hn::TableLookupBytesOr0(as_bytes(tiles), as_bytes(order)));
}
HWY_INLINE Vector shuffle_indices(const SixteenBytes& bytes) { return table_of(bytes); }

// For each set of eight lanes, its members in order: 0b00101100 gives 2, 3, 5.
constexpr std::array<std::array<std::uint8_t, 8>, 256> members = [] {
  std::array<std::array<std::uint8_t, 8>, 256> table = {};
  for (Points set = 0; set < table.size(); ++set) {
    int size = 0;
    for (const Point lane : Each(set)) table[set][size++] = static_cast<std::uint8_t>(lane);
  }
  return table;
}();

// Copies those of eight bytes that are in the set `kept`, and returns how many. It always writes
// eight bytes.
HWY_INLINE std::size_t copy_members(const std::uint8_t* from, std::uint8_t kept, std::uint8_t* to) {
  const hn::CappedTag<std::uint8_t, 8> tag;
  hn::StoreU(hn::TableLookupBytes(hn::LoadU(tag, from), hn::LoadU(tag, members[kept].data())), tag,
             to);
  return hwy::PopCount(kept);
}

// A mask as one bit for each lane. This reads back no more bytes than were stored, because a wider
// load would have to wait for the store to reach the cache.
template <class D>
HWY_INLINE std::uint64_t mask_bits(D tag, hn::Mask<D> mask) {
  std::array<std::uint8_t, 8> bytes;  // NOLINT(*-member-init): set below
  hn::StoreMaskBits(tag, mask, bytes.data());
  std::uint64_t bits = 0;
  std::memcpy(&bits, bytes.data(), (hn::MaxLanes(D()) + 7) / 8);
  return bits;
}

// A bit for each byte of a vector, set where it equals `value`.
HWY_INLINE std::uint64_t bits_where(Vector v, std::uint8_t value) {
  return mask_bits(ByteTag(), hn::Eq(as_bytes(v), hn::Set(ByteTag(), value)));
}

// A bit for each tile of a vector, set where it is not zero.
HWY_INLINE std::uint64_t nonzero_tiles(Vector v) {
  return mask_bits(VectorTag(), hn::Ne(v, every_tile(0)));
}

HWY_INLINE Vector min_bytes(Vector a, Vector b) {
  return as_tiles(hn::Min(as_bytes(a), as_bytes(b)));
}

// The least byte of a vector.
HWY_INLINE std::uint8_t least_byte(Vector v) {
#if HWY_MAX_BYTES >= 32
  const hn::Half<VectorTag> half;
  const hn::Full128<std::uint8_t> tag;
  auto least =
      hn::Min(hn::BitCast(tag, hn::LowerHalf(half, v)), hn::BitCast(tag, hn::UpperHalf(half, v)));
#else
  const ByteTag tag;
  auto least = as_bytes(v);
#endif
  least = hn::Min(least, hn::ShiftRightBytes<8>(tag, least));
  least = hn::Min(least, hn::ShiftRightBytes<4>(tag, least));
  least = hn::Min(least, hn::ShiftRightBytes<2>(tag, least));
  return hn::GetLane(hn::Min(least, hn::ShiftRightBytes<1>(tag, least)));
}

// Vector number `part` of a shuffled tile of bytes.
HWY_INLINE Vector load_shuffled(const std::uint8_t* tile, const TileShuffle& how, int part) {
#if HWY_MAX_BYTES >= 32
  const hn::Half<ByteTag> half;
  const Vector quadrants =
      as_tiles(hn::Combine(ByteTag(), hn::LoadU(half, tile + how.offsets[2 * part + 1]),
                           hn::LoadU(half, tile + how.offsets[2 * part])));
#else
  const Vector quadrants = load(tile + how.offsets[part]);
#endif
  // The mask leaves the place within the quadrant, and the bit that asks for a zero.
  return shuffle(quadrants, hn::And(load(&how.order[part * vector_size]), every_byte(0x8F)));
}

#else  // The same operations in plain code, where a vector is one tile.

HWY_INLINE Vector load(const std::uint8_t* from) { return every_tile(tile_at(from)); }
HWY_INLINE void store(Vector v, std::uint8_t* to) {
  const std::uint64_t tile = hn::GetLane(v);
  std::memcpy(to, &tile, sizeof tile);
}

HWY_INLINE void stream(Vector v, std::uint8_t* to) { store(v, to); }

HWY_INLINE Vector count_in_tiles(Vector tiles) { return hn::PopulationCount(tiles); }

template <class Operation>
HWY_INLINE Vector bytewise(Vector a, Vector b, Operation operation) {
  std::array<std::uint8_t, tile_size> x = {};
  std::array<std::uint8_t, tile_size> y = {};
  store(a, x.data());
  store(b, y.data());
  std::transform(x.begin(), x.end(), y.begin(), x.begin(), operation);
  return load(x.data());
}

inline Vector max_bytes(Vector a, Vector b) {
  return bytewise(a, b, [](int x, int y) { return std::max(x, y); });
}
inline Vector add_bytes(Vector a, Vector b) { return bytewise(a, b, std::plus()); }
inline Vector equal_bytes(Vector a, Vector b) {
  return bytewise(a, b, [](int x, int y) { return x == y ? 255 : 0; });
}

using NibbleTable = SixteenBytes;
inline NibbleTable table_of(const SixteenBytes& bytes) { return bytes; }
inline Vector look_up(const NibbleTable& table, Vector nibbles) {
  return bytewise(nibbles, nibbles, [&](int x, int) { return table[x]; });
}

inline Vector shuffle(Vector tiles, Vector order) {
  return bytewise(order, order,
                  [&](int x, int) { return x < 128 ? hn::GetLane(tiles) >> 8 * x : 0; });
}
inline Vector shuffle_indices(const SixteenBytes& bytes) { return load(bytes.data()); }

inline std::size_t copy_members(const std::uint8_t* from, std::uint8_t kept, std::uint8_t* to) {
  for (const int lane : Members<int>(kept)) *to++ = from[lane];
  return hwy::PopCount(kept);
}

inline std::uint64_t bits_where(Vector v, std::uint8_t value) {
  std::uint64_t bits = 0;
  for (int i = 0; i < tile_size; ++i) bits |= (hn::GetLane(v) >> 8 * i & 255) == value ? 1 << i : 0;
  return bits;
}

inline std::uint64_t nonzero_tiles(Vector v) { return hn::GetLane(v) != 0 ? 1 : 0; }

inline Vector min_bytes(Vector a, Vector b) {
  return bytewise(a, b, [](int x, int y) { return std::min(x, y); });
}

inline std::uint8_t least_byte(Vector v) {
  std::array<std::uint8_t, tile_size> bytes = {};
  store(v, bytes.data());
  return std::ranges::min(bytes);
}

inline Vector load_shuffled(const std::uint8_t* tile, const TileShuffle& how, int part) {
  const Vector order = load(&how.order[part * vector_size]);
  return bytewise(order, order, [&](int x, int) { return x < 128 ? tile[x] : 0; });
}

#endif

// Copies those of `size` bytes whose bit is set in `kept`, and returns the end of the copy. It may
// write all `size` bytes.
template <int size>
HWY_INLINE std::uint8_t* copy_kept(const std::uint8_t* from, std::uint64_t kept, std::uint8_t* to) {
#if HWY_TARGET == HWY_AVX3_DL
  for (int at = 0; at < size; at += vector_size) {
    const auto part = static_cast<std::uint32_t>(kept >> at);
    store({_mm256_maskz_compress_epi8(part, load(from + at).raw)}, to);
    to += hwy::PopCount(part);
  }
#else
  for (int at = 0; at < size; at += 8)
    to += copy_members(from + at, static_cast<std::uint8_t>(kept >> at), to);
#endif
  return to;
}

}  // namespace merels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
