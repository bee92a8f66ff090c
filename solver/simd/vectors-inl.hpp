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

using SixteenBytes = std::array<std::uint8_t, 16>;

HWY_INLINE std::uint64_t tile_at(const std::uint8_t* bytes) {
  std::uint64_t tile = 0;
  std::memcpy(&tile, bytes, sizeof tile);
  return tile;
}

HWY_INLINE Vector every_tile(std::uint64_t tile) { return hn::Set(VectorTag(), tile); }
HWY_INLINE Vector every_byte(std::uint8_t byte) { return every_tile(inner_images_tile(byte)); }
HWY_INLINE bool is_zero(Vector v) {
  return hn::AllTrue(VectorTag(), hn::Eq(v, hn::Zero(VectorTag())));
}

#if HWY_TARGET != HWY_SCALAR

using ByteTag = hn::Repartition<std::uint8_t, VectorTag>;
HWY_INLINE hn::Vec<ByteTag> as_bytes(Vector v) { return hn::BitCast(ByteTag(), v); }
HWY_INLINE Vector as_tiles(hn::Vec<ByteTag> v) { return hn::BitCast(VectorTag(), v); }

HWY_INLINE Vector load(const std::uint8_t* from) { return as_tiles(hn::LoadU(ByteTag(), from)); }
HWY_INLINE void store(Vector v, std::uint8_t* to) { hn::StoreU(as_bytes(v), ByteTag(), to); }

HWY_INLINE Vector max_bytes(Vector a, Vector b) {
  return as_tiles(hn::Max(as_bytes(a), as_bytes(b)));
}
HWY_INLINE Vector min_bytes(Vector a, Vector b) {
  return as_tiles(hn::Min(as_bytes(a), as_bytes(b)));
}
HWY_INLINE Vector add_bytes(Vector a, Vector b) {
  return as_tiles(hn::Add(as_bytes(a), as_bytes(b)));
}

// Gives 255 in each byte in which `a` and `b` are equal, and 0 in the others.
HWY_INLINE Vector equal_bytes(Vector a, Vector b) {
  return as_tiles(hn::VecFromMask(ByteTag(), hn::Eq(as_bytes(a), as_bytes(b))));
}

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

#else  // The same operations in plain code, where a vector is one tile.

HWY_INLINE Vector load(const std::uint8_t* from) { return every_tile(tile_at(from)); }
HWY_INLINE void store(Vector v, std::uint8_t* to) {
  const std::uint64_t tile = hn::GetLane(v);
  std::memcpy(to, &tile, sizeof tile);
}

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
inline Vector min_bytes(Vector a, Vector b) {
  return bytewise(a, b, [](int x, int y) { return std::min(x, y); });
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

#endif

template <CellWidth cell_width>
HWY_INLINE Vector join(Vector a, Vector b) {
  return cell_width == CellWidth::bit ? hn::Or(a, b) : max_bytes(a, b);
}

// Widens bit `layer` of each byte to the whole byte, which makes a mask for that layer of byte
// cells. For layer 1, the bytes 0b10, 0b01 and 0b11 give 255, 0 and 255.
HWY_INLINE Vector layer_of(Vector bits, int layer) {
  const Vector bit = every_byte(static_cast<std::uint8_t>(1 << layer));
  return equal_bytes(hn::And(bits, bit), bit);
}

}  // namespace merels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
