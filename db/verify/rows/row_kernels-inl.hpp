// The kernels of row_kernels.hpp that move whole rows. This file is included once for each
// instruction set, which is why its guard is toggled.
#if defined(MERELS_ROW_KERNELS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MERELS_ROW_KERNELS_INL
#undef MERELS_ROW_KERNELS_INL
#else
#define MERELS_ROW_KERNELS_INL
#endif

#include <hwy/highway.h>

#include <algorithm>
#include <cstring>
#include <type_traits>

#include "db/verify/rows/row_kernels.hpp"
#include "db/verify/rows/shuffles.hpp"

HWY_BEFORE_NAMESPACE();
namespace merels::verification::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using ByteTag = hn::CappedTag<std::uint8_t, chunk_bytes>;
using Vector = hn::Vec<ByteTag>;
constexpr ByteTag as_bytes;
constexpr int vector_bytes = hn::MaxLanes(as_bytes);

template <int slot_bits>
using Lane = std::conditional_t<slot_bits == 16, std::uint16_t, std::uint8_t>;
template <int slot_bits>
using LaneTag = hn::Repartition<Lane<slot_bits>, ByteTag>;

HWY_INLINE Vector load(const std::uint8_t* bytes) { return hn::LoadU(as_bytes, bytes); }

template <int slot_bits, class Tag>
HWY_INLINE hn::Vec<Tag> higher(Tag tag, hn::Vec<Tag> a, hn::Vec<Tag> b) {
  if constexpr (slot_bits == 1) return hn::Or(a, b);
  const hn::Repartition<Lane<slot_bits>, Tag> lanes;
  return hn::BitCast(tag, hn::Max(hn::BitCast(lanes, a), hn::BitCast(lanes, b)));
}

HWY_INLINE Vector load_table(const SixteenBytes& table) {
  return hn::LoadDup128(as_bytes, table.data());
}

// Applies a symmetry to every group of a vector.
template <int slot_bits>
struct GroupMap {
  HWY_INLINE explicit GroupMap(int symmetry)
      : sources(load_table(mapped_bytes<slot_bits / 8>[symmetry])) {}
  HWY_INLINE Vector operator()(Vector groups) const {
    return hn::TableLookupBytes(groups, sources);
  }

  Vector sources;
};

template <>
struct GroupMap<1> {
  HWY_INLINE explicit GroupMap(int symmetry)
      : low(load_table(mapped_nibbles<0>[symmetry])),
        high(load_table(mapped_nibbles<1>[symmetry])) {}
  HWY_INLINE Vector operator()(Vector groups) const {
    return hn::Or(hn::TableLookupBytes(low, hn::And(groups, hn::Set(as_bytes, 0x0F))),
                  hn::TableLookupBytes(high, hn::ShiftRight<4>(groups)));
  }

  Vector low;
  Vector high;
};

HWY_INLINE const std::uint8_t* stored_row(const Rows& stored, int row) {
  return stored.first + stored.locations[row].rank * stored.stride;
}

template <int slot_bits>
HWY_INLINE void keep_higher_vector(std::uint8_t* best, Vector next, const std::uint8_t* mask) {
  hn::StoreU(higher<slot_bits>(as_bytes, load(best), hn::And(next, load(mask))), as_bytes, best);
}

// If `fixed_width` is not 0, it is the bytes in a row, and the loops over a row are unrolled.
template <int slot_bits, int fixed_width = 0>
void keep_higher(const Rows& target, const Rows& source, std::span<const RowPair> pairs,
                 const std::uint8_t* mask) {
  // Copies can stay in registers, while a store of bytes might change the originals.
  const Rows best = {target.first, target.stride};
  const Rows next = source;
  const std::ptrdiff_t width = fixed_width != 0 ? fixed_width : best.stride;
  if (next.locations == nullptr) {
    for (const RowPair& pair : pairs) {
      std::uint8_t* to = best.first + pair.row * width;
      const std::uint8_t* from = next.first + pair.next_row * width;
      for (std::ptrdiff_t at = 0; at < width; at += vector_bytes) {
        keep_higher_vector<slot_bits>(to + at, load(from + at), mask + at);
      }
    }
    return;
  }
  const auto from_plane = [&](auto has_symmetries) HWY_ATTR {
    for (const RowPair& pair : pairs) {
      std::uint8_t* to = best.first + pair.row * width;
      const std::uint8_t* from = stored_row(next, pair.next_row);
      const GroupMap<slot_bits> map(next.locations[pair.next_row].symmetry);
      for (std::ptrdiff_t at = 0; at < width; at += vector_bytes) {
        const Vector scores = load(from + at);
        keep_higher_vector<slot_bits>(to + at, has_symmetries ? map(scores) : scores, mask + at);
      }
    }
  };
  next.has_symmetries ? from_plane(std::true_type()) : from_plane(std::false_type());
}

// A row of bits has at most three chunks, so a loop over them would cost as much as its body.
inline void keep_higher_bits(const Rows& best, const Rows& next, std::span<const RowPair> pairs,
                             const std::uint8_t* mask) {
  static_assert(Rings::widest_material <= 3 * chunk_bytes);
  if (best.stride == chunk_bytes) return keep_higher<1, chunk_bytes>(best, next, pairs, mask);
  if (best.stride / 2 == chunk_bytes)
    return keep_higher<1, 2 * chunk_bytes>(best, next, pairs, mask);
  keep_higher<1, 3 * chunk_bytes>(best, next, pairs, mask);
}

template <int slot_bits>
void copy(Rows to, Rows stored, int rows) {
  for (int row = 0; row < rows; ++row, to.first += to.stride) {
    const std::uint8_t* from = stored_row(stored, row);
    const GroupMap<slot_bits> map(stored.locations[row].symmetry);
    for (std::ptrdiff_t at = 0; at < stored.stride; at += vector_bytes) {
      hn::StoreU(map(load(from + at)), as_bytes, to.first + at);
    }
  }
}

// Loads 16 bytes from `first`. A vector with room for 16 more gets those at `second`.
template <class Tag>
HWY_INLINE hn::Vec<Tag> load_halves(Tag tag, const std::uint8_t* first,
                                    const std::uint8_t* second) {
  if constexpr (hn::MaxLanes(Tag()) == 16) {
    return hn::LoadU(tag, first);
  } else {
    const hn::Half<Tag> half;
    return hn::Combine(tag, hn::LoadU(half, second), hn::LoadU(half, first));
  }
}

// Transposes a square of lanes in each half of the vectors. A round interleaves the first half of
// the rows with the second, and a square of side 2^n takes n rounds:
//
//     a0 a1 a2 a3      a0 c0 a1 c1      a0 b0 c0 d0
//     b0 b1 b2 b3      a2 c2 a3 c3      a1 b1 c1 d1
//     c0 c1 c2 c3      b0 d0 b1 d1      a2 b2 c2 d2
//     d0 d1 d2 d3      b2 d2 b3 d3      a3 b3 c3 d3
template <int slot_bits, std::size_t side>
HWY_INLINE void transpose_square(std::array<Vector, side>& square) {
  const LaneTag<slot_bits> lanes;
#pragma GCC unroll 4
  for (std::size_t done = 1; done < side; done *= 2) {
    const std::array<Vector, side> before = square;
#pragma GCC unroll 8
    for (std::size_t i = 0; i < side / 2; ++i) {
      const auto a = hn::BitCast(lanes, before[i]);
      const auto b = hn::BitCast(lanes, before[i + side / 2]);
      square[2 * i] = hn::BitCast(as_bytes, hn::InterleaveLower(lanes, a, b));
      square[2 * i + 1] = hn::BitCast(as_bytes, hn::InterleaveUpper(lanes, a, b));
    }
  }
}

// Writes bit k of every byte to row k, for each k below 8.
HWY_INLINE void store_bit_rows(Vector bytes, std::uint8_t* to, std::ptrdiff_t stride) {
  const hn::RebindToSigned<ByteTag> as_signed;
#pragma GCC unroll 8
  for (int bit = 7; bit >= 0; --bit, bytes = hn::Add(bytes, bytes)) {
    std::array<std::uint8_t, 8> signs;
    hn::StoreMaskBits(as_signed, hn::Lt(hn::BitCast(as_signed, bytes), hn::Zero(as_signed)),
                      signs.data());
    std::memcpy(to + bit * stride, signs.data(), vector_bytes / 8);
  }
}

// Bits are first transposed as bytes, which leaves eight rows of the result in each vector.
template <int slot_bits>
void transpose(Rows to, Rows from, int rows, int columns) {
  constexpr int side = 16 / sizeof(Lane<slot_bits>);
  const int width = columns * slot_bits / 8;
  for (int row = 0; row < rows; row += side * vector_bytes / 16) {
    for (int at = 0; at < width; at += 16) {
      std::array<Vector, side> square;
      const std::uint8_t* source = from.first + row * from.stride + at;
#pragma GCC unroll 16
      for (int i = 0; i < side; ++i, source += from.stride) {
        square[i] = load_halves(as_bytes, source, source + side * from.stride);
      }
      transpose_square<slot_bits>(square);
      std::uint8_t* target = to.first + at * 8 / slot_bits * to.stride + row * slot_bits / 8;
      if constexpr (slot_bits == 1) {
        for (int i = 0; i < std::min(side, width - at); ++i, target += 8 * to.stride) {
          store_bit_rows(square[i], target, to.stride);
        }
      } else {
#pragma GCC unroll 16
        for (int i = 0; i < side; ++i, target += to.stride) hn::StoreU(square[i], as_bytes, target);
      }
    }
  }
}

// Stored rows have no padding, so the last vector of a row overlaps the one before it. A row that
// is shorter than one vector is merged with smaller vectors.
template <int slot_bits, int bytes = vector_bytes>
void merge(Rows stored, Rows best, std::span<const std::uint16_t> images) {
  if constexpr (bytes > slot_bits) {
    if (stored.stride < bytes)
      return merge<slot_bits, std::max(bytes / 4, slot_bits)>(stored, best, images);
  }
  const hn::CappedTag<std::uint8_t, bytes> tag;
  const std::ptrdiff_t last = stored.stride - bytes;
  for (const int image : images) {
    const std::uint8_t* from = best.first + image * best.stride;
    std::uint8_t* to = stored.first;
    const auto end = higher<slot_bits>(tag, hn::LoadU(tag, to + last), hn::LoadU(tag, from + last));
    for (std::ptrdiff_t at = 0; at < last; at += bytes) {
      hn::StoreU(higher<slot_bits>(tag, hn::LoadU(tag, to + at), hn::LoadU(tag, from + at)), tag,
                 to + at);
    }
    hn::StoreU(end, tag, to + last);
    stored.first += stored.stride;
  }
}

}  // namespace merels::verification::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
