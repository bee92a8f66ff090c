// The kernel that makes moves.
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

// Turning the inner seats moves the bits within each byte, which takes a lookup for each nibble.
struct alignas(16) TurnTables {
  Lookup low = {};
  Lookup high = {};
};

constexpr std::array<TurnTables, turn_count> turn_tables = [] {
  std::array<TurnTables, turn_count> tables = {};
  for (const Turn turn : all_turns) {
    for (int nibble = 0; nibble < 16; ++nibble) {
      for (const Turn seat : all_turns) {
        tables[turn].low[nibble] |= (nibble >> compose(turn, seat) & 1) << seat;
        tables[turn].high[nibble] |= (nibble << 4 >> compose(turn, seat) & 1) << seat;
      }
    }
  }
  return tables;
}();

// A move of the outer ring is the same move whatever the inner ring holds, so it is made for a
// whole band. Here seat 0 moves to seat 2 of the other orbit, seat 1 to seat 3, and so on:
//
//     source band     a b c d e f g h | a b c d e f g h | ...
//     shuffled        c d a b g h e f | c d a b g h e f | ...
//     filtered        c . a b g h . f | c d a . g h e f | ...     joined into the target band
//
// Bands are short, so for bits their `width` in tiles is a constant and the inner loop is unrolled.
template <Depth depth, bool turning, bool filtering, int width>
void pull_layer(const Tiles& target, const ConstTiles& source, std::span<const BandMove> moves,
                Turn turn, SpokeFilter filter, int layer) {
  const std::ptrdiff_t size = depth == Depth::bit ? width * tile_size : target.stride;
  const SeatOrder* const orders = &seat_orders[turn * orders_per_turn];
  const Table low = table_of(turn_tables[turn].low);
  const Table high = table_of(turn_tables[turn].high);
  const Vector nibble = every_byte(15);
  const Vector unless_closing = every_byte(filter.closing ? 0 : 255);
  // Bytes turn their inner seats for nothing, by reading another layer.
  const std::uint8_t* const sources =
      source.band(0, depth == Depth::bit ? 0 : compose(turn, Turn{layer}));
  const std::ptrdiff_t stride = source.stride;
  std::uint8_t* const targets = target.band(0, layer);

  for (const BandMove& move : moves) {
    const std::uint8_t* const from = sources + move.after * stride;
    std::uint8_t* const to = targets + move.before * size;
    const Vector order = order_of(orders[move.order]);
    const Vector open = every_tile(outer_seats_tile[move.spoke_seats & filter.middle]);
#pragma GCC unroll 19
    for (std::ptrdiff_t at = 0; at < size; at += vector_size) {
      Vector cells = shuffle(load(from + at), order);
      if (turning) {
        cells = hn::Or(look_up(low, hn::And(cells, nibble)),
                       look_up(high, hn::And(hn::ShiftRight<4>(cells), nibble)));
      }
      if (filtering) {
        Vector inner = load(filter.inner + at);
        if (depth == Depth::byte) inner = layer_of(inner, layer);
        cells = hn::And(cells, hn::Xor(hn::And(inner, open), unless_closing));
      }
      store(join<depth>(load(to + at), cells), to + at);
    }
  }
}

template <Depth depth, int width = 0>
void pull_at_width(const Tiles& target, const ConstTiles& source, std::span<const BandMove> moves,
                   Turn turn, SpokeFilter filter) {
  constexpr bool bits = depth == Depth::bit;
  constexpr std::array variants = {
      pull_layer<depth, false, false, width>, pull_layer<depth, false, true, width>,
      pull_layer<depth, bits, false, width>, pull_layer<depth, bits, true, width>};
  const auto kernel = variants[(turn != 0 ? 2 : 0) + (filter.inner != nullptr ? 1 : 0)];
  for (int layer = 0; layer < layer_count(depth); ++layer) {
    kernel(target, source, moves, turn, filter, layer);
  }
}

template <Depth depth>
void pull(const Tiles& target, const ConstTiles& source, std::span<const BandMove> moves, Turn turn,
          SpokeFilter filter) {
  if constexpr (depth == Depth::byte) {
    pull_at_width<depth>(target, source, moves, turn, filter);
  } else {
    static constexpr auto by_width = []<int... widths>(std::integer_sequence<int, widths...>) {
      std::array<decltype(MatrixKernels::pull), Rings::widest_shape + 1> table = {};
      ((table[widths] = pull_at_width<depth, widths>), ...);
      return table;
    }
    (BandWidths());
    by_width[target.stride / tile_size](target, source, moves, turn, filter);
  }
}

}  // namespace merels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
