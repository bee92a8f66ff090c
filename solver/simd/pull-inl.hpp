// The pull kernel, which makes a move for a whole band at once.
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

// A symmetry permutes the inner images, which are the bits within each byte. No common instruction
// does that, so each half of the byte is looked up in a table and the results are ORed. Bit t of
// the result is bit compose(symmetry, t) of the source. For symmetry 1:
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

// A move on the outer ring is the same move whatever the inner ring holds, so it is made for a
// whole band. Here image 0 moves to image 2 of the other orbit, image 1 to image 3, and so on:
//
//     source band     a b c d e f g h | a b c d e f g h | ...
//     shuffled        c d a b g h e f | c d a b g h e f | ...
//     filtered        c . a b g h . f | c d a . g h e f | ...     joined into the target band
//
// `mapping` says that the inner images have to be permuted too, and `filtering` that there is a
// spoke filter. Bands are short, so for bits their `width` in tiles is a constant, and the inner
// loop is unrolled in full: the widest band has 76 tiles, or 19 vectors.
template <CellWidth cell_width, bool mapping, bool filtering, int width>
void pull_layer(const Tiles& target, const ConstTiles& source, std::span<const BandMove> moves,
                Symmetry symmetry, SpokeFilter filter, int layer) {
  const std::ptrdiff_t size = cell_width == CellWidth::bit ? width * tile_size : target.stride;
  const ImageShuffle* const orders = &image_shuffles[symmetry * shuffles_per_symmetry];
  const NibbleTable low = table_of(symmetry_tables[symmetry].low);
  const NibbleTable high = table_of(symmetry_tables[symmetry].high);
  const Vector nibble = every_byte(15);
  const Vector unless_closing = every_byte(filter.closing ? 0 : 255);
  // For byte cells, permuting the inner images costs nothing: it means reading another layer.
  const std::uint8_t* const sources =
      source.band(0, cell_width == CellWidth::bit ? 0 : compose(symmetry, Symmetry{layer}));
  const std::ptrdiff_t stride = source.stride;
  std::uint8_t* const targets = target.band(0, layer);

  for (const BandMove& move : moves) {
    const std::uint8_t* const from = sources + move.after * stride;
    std::uint8_t* const to = targets + move.before * size;
    const Vector order = shuffle_indices(orders[move.shuffle]);
    const Vector open = every_tile(outer_images_tile[move.spoke_images & filter.middle]);
#pragma GCC unroll 19
    for (std::ptrdiff_t at = 0; at < size; at += vector_size) {
      Vector cells = shuffle(load(from + at), order);
      if (mapping) {
        cells = hn::Or(look_up(low, hn::And(cells, nibble)),
                       look_up(high, hn::And(hn::ShiftRight<4>(cells), nibble)));
      }
      if (filtering) {
        Vector inner = load(filter.inner + at);
        if (cell_width == CellWidth::byte) inner = layer_of(inner, layer);
        cells = hn::And(cells, hn::Xor(hn::And(inner, open), unless_closing));
      }
      store(join<cell_width>(load(to + at), cells), to + at);
    }
  }
}

// Calls the variant of pull_layer() that does no more than this symmetry and this filter need.
template <CellWidth cell_width, int width = 0>
void pull_at_width(const Tiles& target, const ConstTiles& source, std::span<const BandMove> moves,
                   Symmetry symmetry, SpokeFilter filter) {
  constexpr bool bits = cell_width == CellWidth::bit;
  constexpr std::array variants = {
      pull_layer<cell_width, false, false, width>, pull_layer<cell_width, false, true, width>,
      pull_layer<cell_width, bits, false, width>, pull_layer<cell_width, bits, true, width>};
  const auto kernel = variants[(symmetry != 0 ? 2 : 0) + (filter.inner != nullptr ? 1 : 0)];
  for (int layer = 0; layer < layer_count(cell_width); ++layer) {
    kernel(target, source, moves, symmetry, filter, layer);
  }
}

template <CellWidth cell_width>
void pull(const Tiles& target, const ConstTiles& source, std::span<const BandMove> moves,
          Symmetry symmetry, SpokeFilter filter) {
  if constexpr (cell_width == CellWidth::byte) {
    pull_at_width<cell_width>(target, source, moves, symmetry, filter);
  } else {
    static constexpr auto by_width = []<int... widths>(std::integer_sequence<int, widths...>) {
      std::array<decltype(MatrixKernels::pull), Rings::widest_material + 1> table = {};
      ((table[widths] = pull_at_width<cell_width, widths>), ...);
      return table;
    }
    (BandWidths());
    by_width[target.stride / tile_size](target, source, moves, symmetry, filter);
  }
}

}  // namespace merels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
