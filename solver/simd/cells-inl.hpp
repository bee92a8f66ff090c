// The kernels that treat every cell alike. kernels.hpp says what each does.
// Highway includes this file once for each instruction set, hence the odd guard.
#if defined(MERELS_SIMD_CELLS) == defined(HWY_TARGET_TOGGLE)
#ifdef MERELS_SIMD_CELLS
#undef MERELS_SIMD_CELLS
#else
#define MERELS_SIMD_CELLS
#endif

#include "solver/simd/vectors-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace merels::HWY_NAMESPACE {

inline std::uint64_t count_bits(ConstTiles matrix, const ImageSet* rows, const ImageSet* columns) {
  std::array<std::uint64_t, Rings::widest_material> chosen;  // NOLINT(*-member-init): set below
  const int width = matrix.stride / tile_size;
  std::transform(columns, columns + width, chosen.begin(), inner_images_tile);
  std::uint64_t total = 0;
  for (int band = 0; band < matrix.bands; ++band) {
    const std::uint64_t images = outer_images_tile[rows[band]];
    if (images == 0) continue;
    const std::uint8_t* const tiles = matrix.band(band);
#pragma GCC unroll 4
    for (int i = 0; i < width; ++i) {
      total += hwy::PopCount(tile_at(tiles + tile_size * i) & images & chosen[i]);
    }
  }
  return total;
}

inline std::uint64_t and_count(std::span<std::uint8_t> bits, const std::uint8_t* among,
                               std::uint8_t flip) {
  std::uint8_t* const data = bits.data();
  Vector any = every_tile(0);
  for (std::size_t at = 0; at < bits.size(); at += vector_size) {
    const Vector kept = hn::And(load(data + at), hn::Xor(load(among + at), every_byte(flip)));
    store(kept, data + at);
    any = hn::Or(any, kept);
  }
  if (is_zero(any)) return 0;
  std::uint64_t total = 0;
#pragma GCC unroll 4
  for (std::size_t at = 0; at < bits.size(); at += tile_size)
    total += hwy::PopCount(tile_at(data + at));
  return total;
}

inline void toggle_bits(std::uint8_t* target, std::span<const std::uint8_t> bits) {
  for (std::size_t at = 0; at < bits.size(); at += vector_size) {
    store(hn::Xor(load(target + at), load(bits.data() + at)), target + at);
  }
}

inline void masked_store(std::span<const std::uint8_t> bits, std::uint8_t value, Tiles cells) {
  for (std::size_t at = 0; at < bits.size(); at += vector_size) {
    const Vector chosen = load(bits.data() + at);
    if (is_zero(chosen)) continue;  // This leaves eight cache lines untouched.
    for (int layer = 0; layer < image_count; ++layer) {
      std::uint8_t* const to = cells.band(0, layer) + at;
      const Vector old = load(to);
      store(hn::Xor(old, hn::And(hn::Xor(old, every_byte(value)), layer_of(chosen, layer))), to);
    }
  }
}

inline std::uint8_t match(ConstTiles cells, std::uint8_t flip, std::uint8_t value,
                          std::span<std::uint8_t> bits) {
  // Adding ~value subtracts value + 1, which wraps all cells up to `value` round to the top, so a
  // plain minimum finds the least one above it. For a value of 5, the cells 3, 5, 7 and 9 become
  // 253, 255, 1 and 3, and the minimum of 1 stands for 7.
  const auto lower = static_cast<std::uint8_t>(~value);
  Vector least = every_byte(static_cast<std::uint8_t>(255 + lower));
  for (std::size_t at = 0; at < bits.size(); at += vector_size) {
    Vector found = every_tile(0);
    for (int layer = 0; layer < image_count; ++layer) {
      const Vector values = hn::Xor(load(cells.band(0, layer) + at), every_byte(flip));
      least = min_bytes(least, add_bytes(values, every_byte(lower)));
      const Vector bit = every_byte(static_cast<std::uint8_t>(1 << layer));
      found = hn::Or(found, hn::And(equal_bytes(values, every_byte(value)), bit));
    }
    store(found, bits.data() + at);
  }
  std::array<std::uint8_t, vector_size> each = {};
  store(least, each.data());
  std::uint8_t result = 255;
  for (const std::uint8_t byte : each) result = std::min(result, byte);
  return static_cast<std::uint8_t>(result - lower);
}

#if HWY_TARGET == HWY_SCALAR

inline std::size_t compress(std::span<const std::uint8_t> from, std::uint8_t* to) {
  return std::remove_copy(from.begin(), from.end(), to, 255) - to;
}

inline SuppressionOutput suppress_zeros_in_vectors(ByteSpan groups, SuppressionOutput output) {
  return suppress_zeros(groups, output);
}

#else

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

inline std::size_t compress(std::span<const std::uint8_t> from, std::uint8_t* to) {
  const hn::CappedTag<std::uint8_t, 8> tag;
  std::size_t size = 0;
  for (std::size_t at = 0; at < from.size(); at += 8) {
    const auto kept = hn::Ne(hn::LoadU(tag, &from[at]), hn::Set(tag, 255));
    size += copy_members(&from[at], static_cast<std::uint8_t>(mask_bits(tag, kept)), to + size);
  }
  return size;
}

// db/table/zero_suppression.hpp has the picture. To avoid a branch, a uniform word is copied
// too, but the output pointers do not advance past it.
inline SuppressionOutput suppress_zeros_in_vectors(ByteSpan groups, SuppressionOutput output) {
  for (std::size_t group = 0; group < groups.size(); group += group_size) {
    std::array<std::uint8_t, group_size> words = {};
    std::uint64_t kinds = 0;
    std::uint64_t masks = 0;
    for (std::size_t word = 0; word < words_per_group; word += lanes) {
      Vector bits = load(&groups[group + tile_size * word]);
      const auto inverted =
          hn::Gt(hn::SumsOf8(hn::PopulationCount(as_bytes(bits))), every_tile(32));
      bits = hn::Xor(bits, hn::VecFromMask(VectorTag(), inverted));
      store(bits, &words[tile_size * word]);
      kinds |= mask_bits(VectorTag(), inverted) << word;
      kinds |= mask_bits(VectorTag(), hn::Ne(bits, every_tile(0))) << (words_per_group + word);
      masks |= mask_bits(ByteTag(), hn::Ne(as_bytes(bits), hn::Zero(ByteTag()))) << 8 * word;
    }
    *output.kinds++ = static_cast<std::uint8_t>(kinds);
    for (std::size_t word = 0; word < words_per_group; ++word, masks >>= 8) {
      const auto mask = static_cast<std::uint8_t>(masks);
      *output.masks = mask;
      output.masks += mask != 0 ? 1 : 0;
      output.bytes += copy_members(&words[tile_size * word], mask, output.bytes);
    }
  }
  return output;
}

#endif

}  // namespace merels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
