// The pull kernel, which makes a move for a whole band of bits at once.
// Highway includes this file once for each instruction set, hence the odd guard.
#if defined(MERELS_SIMD_PULL) == defined(HWY_TARGET_TOGGLE)
#ifdef MERELS_SIMD_PULL
#undef MERELS_SIMD_PULL
#else
#define MERELS_SIMD_PULL
#endif

#include <utility>

#include "solver/simd/vectors-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace merels::HWY_NAMESPACE {

#if HWY_TARGET == HWY_AVX3_DL

// Returns a function that permutes the inner images, which are the bits within each byte. Bit t of
// its result is bit compose(symmetry, t) of the source.
HWY_INLINE auto inner_image_mapper(Symmetry symmetry) {
  static constexpr auto permutations = [] {
    std::array<std::uint64_t, image_count> tiles = {};
    for (const Symmetry each : all_symmetries) {
      for (const Symmetry image : all_symmetries)
        tiles[each] |= std::uint64_t{1} << (8 * (7 - image) + compose(each, image));
    }
    return tiles;
  }();
  const Vector permutation = every_tile(permutations[symmetry]);
  return [permutation](Vector cells) HWY_ATTR { return multiply_bits(cells, permutation); };
}

#else

// Without GFNI no instruction permutes bits, so each half of the byte is looked up in a table and
// the results are ORed. For symmetry 1:
//
//     result bit     7 6 5 4   3 2 1 0
//     source bit     4 7 6 5   0 3 2 1      0b0001'0001 gives high[1] | low[1] = 0b1000'1000
struct alignas(16) SymmetryTables {
  SixteenBytes low = {};
  SixteenBytes high = {};
};

constexpr std::array<SymmetryTables, image_count> symmetry_tables = [] {
  std::array<SymmetryTables, image_count> tables = {};
  for (const Symmetry symmetry : all_symmetries) {
    for (int nibble = 0; nibble < 16; ++nibble) {
      for (const Symmetry image : all_symmetries) {
        tables[symmetry].low[nibble] |= (nibble >> compose(symmetry, image) & 1) << image;
        tables[symmetry].high[nibble] |= (nibble << 4 >> compose(symmetry, image) & 1) << image;
      }
    }
  }
  return tables;
}();

HWY_INLINE auto inner_image_mapper(Symmetry symmetry) {
  const NibbleTable low = table_of(symmetry_tables[symmetry].low);
  const NibbleTable high = table_of(symmetry_tables[symmetry].high);
  return [low, high](Vector cells) HWY_ATTR {
    const Vector nibble = every_byte(15);
    return hn::Or(look_up(low, hn::And(cells, nibble)),
                  look_up(high, hn::And(hn::ShiftRight<4>(cells), nibble)));
  };
}

#endif

// The pull prefetches one cache line each time it has made this many tiles. That is about the pace
// at which memory delivers, so prefetching more gains nothing.
constexpr int tiles_per_prefetch = 20;

// A move on the outer ring is the same move whatever the inner ring holds, so it is made for a
// whole band. Here image 0 moves to image 2 of the other orbit, image 1 to image 3, and so on:
//
//     source band     a b c d e f g h | a b c d e f g h | ...
//     shuffled        c d a b g h e f | c d a b g h e f | ...
//     filtered        c . a b g h . f | c d a . g h e f | ...     joined into the target band
//
// Each move is joined straight into the target. That stays in the cache, so gathering a band's
// moves in registers would be no faster.
//
// `mapping` says that the inner images have to be permuted too, and `filtering` that there is a
// spoke filter. Bands are short, so their `width` in tiles is a constant, and the inner loop is
// unrolled in full: the widest band has 76 tiles, or 19 vectors.
template <bool mapping, bool filtering, int width>
void pull_bands(const Tiles& target, const ConstTiles& source, std::span<const BandMove> moves,
                Symmetry symmetry, const SpokeFilter& filter, Prefetcher& prefetcher) {
  constexpr std::ptrdiff_t size = width * tile_size;
  const ImageShuffle* const orders = &image_shuffles[symmetry * shuffles_per_symmetry];
  const auto map_inner_images = inner_image_mapper(symmetry);
  const SpokeFilter own_filter = filter;  // A copy can stay in registers.
  const Vector unless_closing = every_byte(filter.closing ? 0 : 255);
  const std::uint8_t* const sources = source.data;
  const std::ptrdiff_t stride = source.stride;
  std::uint8_t* const targets = target.data;

  for (const BandMove& move : moves) {
    const std::uint8_t* const from = sources + move.after * stride;
    std::uint8_t* const to = targets + move.before * size;
    const Vector order = shuffle_indices(orders[move.shuffle]);
    const Vector on_spoke = every_tile(outer_images_tile[own_filter.images(move)]);
    prefetcher.advance<(width + tiles_per_prefetch - 1) / tiles_per_prefetch>();
#pragma GCC unroll 19
    for (std::ptrdiff_t at = 0; at < size; at += vector_size) {
      Vector cells = shuffle(load(from + at), order);
      if (mapping) cells = map_inner_images(cells);
      if (filtering) {
        const Vector closing = hn::And(load(own_filter.columns + at), on_spoke);
        cells = hn::And(cells, hn::Xor(closing, unless_closing));
      }
      store(hn::Or(load(to + at), cells), to + at);
    }
  }
}

// Calls the variant of pull_bands() that does no more than this symmetry and this filter need.
inline void pull_bits(const Tiles& target, const ConstTiles& source,
                      std::span<const BandMove> moves, Symmetry symmetry, const SpokeFilter& filter,
                      Prefetcher& prefetcher) {
  static constexpr auto variants = []<int... widths>(std::integer_sequence<int, widths...>) {
    std::array<std::array<decltype(BitKernels::pull), 4>, Rings::widest_material + 1> table = {};
    ((table[widths] = {pull_bands<false, false, widths>, pull_bands<false, true, widths>,
                       pull_bands<true, false, widths>, pull_bands<true, true, widths>}),
     ...);
    return table;
  }
  (BandWidths());
  const int variant = (symmetry != identity ? 2 : 0) + (filter.columns != nullptr ? 1 : 0);
  variants[target.stride / tile_size][variant](target, source, moves, symmetry, filter, prefetcher);
}

}  // namespace merels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
