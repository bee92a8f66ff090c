// The pull kernel for bytes. A matrix of bytes is too large for the first-level cache, so this
// makes all the moves from a few tiles at once, keeps their maximum in registers, and writes it
// once.
// Highway includes this file once for each instruction set, hence the odd guard.
#if defined(MERELS_SIMD_BYTE_PULL) == defined(HWY_TARGET_TOGGLE)
#ifdef MERELS_SIMD_BYTE_PULL
#undef MERELS_SIMD_BYTE_PULL
#else
#define MERELS_SIMD_BYTE_PULL
#endif

#include <hwy/cache_control.h>

#include "solver/simd/byte_tile-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace merels::HWY_NAMESPACE {

// The tiles that are made at once. More would share the cost of reading each move, but they already
// take half of AVX2's sixteen registers.
constexpr int tiles_at_once = std::clamp(8 / tile_parts, 1, 4);

// Joins one move into `count` tiles, which start at tile `first` of their band.
template <int count>
HWY_INLINE void join_pull(const BytePull& pull, int first, const BitPositions& positions,
                          Array<ByteTile, count>& tiles) {
  const std::ptrdiff_t step = pull.step;
  const std::uint8_t* const from = pull.from + first * step;
  for (int i = 0; i < count; ++i) __builtin_prefetch(from + (count + i) * step, 0, 3);
  if (pull.columns == nullptr) {
    for (int i = 0; i < count; ++i)
      tiles[i] = max_cells(tiles[i], shuffle_tile(from + i * step, *pull.shuffle));
    return;
  }
  const std::uint64_t on_spoke = outer_images_tile[pull.spoke_images];
  const std::uint64_t unless_closing = pull.closing ? 0 : ~std::uint64_t{0};
  for (int i = 0; i < count; ++i) {
    const std::uint64_t selected =
        (tile_at(pull.columns + tile_size * (first + i)) & on_spoke) ^ unless_closing;
    const ByteTile pulled = shuffle_tile(from + i * step, *pull.shuffle);
    tiles[i] = max_cells(tiles[i], choose_cells(selected, positions, pulled, tile_of(0)));
  }
}

// These hold the maximum of all tiles written so far, and the maximum of their inverses. The first
// stays zero if the matrix is all zeros, and the second if it is all ones.
struct Extremes {
  ByteTile plain;
  ByteTile inverted;
};

// Makes `count` tiles of one band, from tile `first` on. It makes every move, because stopping once
// the maximum is certain saves no time.
template <int count>
HWY_INLINE void pull_tiles(const std::vector<BytePull>& pulls, int band, int first,
                           const ByteTarget& target, Prefetcher& prefetcher, Extremes& extremes) {
  const std::ptrdiff_t step = target.out.tile_step();
  const std::ptrdiff_t offset = std::ptrdiff_t{band} * target.out.band_step() + first * step;
  Array<ByteTile, count> tiles;
  for (int i = 0; i < count; ++i)
    tiles[i] = target.start != nullptr ? load_tile(target.start + offset + i * step) : tile_of(0);
  for (const BytePull& pull : pulls) {
    prefetcher.advance<1>();
    join_pull<count>(pull, first, bit_positions[target.out.transposed ? 1 : 0], tiles);
  }

  std::uint8_t* const to = target.out.stored.data + offset;
  if (!target.finish) {
    for (int i = 0; i < count; ++i) store_tile(tiles[i], to + i * step);
    return;
  }
  for (int i = 0; i < count; ++i) {
    tiles[i] = flip_and_add(tiles[i], target.finish == Finish::keep ? 0 : 255,
                            target.finish == Finish::invert_and_count ? 1 : 0);
    stream_tile(tiles[i], to + i * step);
    extremes.plain = max_cells(extremes.plain, tiles[i]);
    extremes.inverted = max_cells(extremes.inverted, flip_and_add(tiles[i], 255, 0));
  }
  if (first + count < target.tiles) return;
  for (int i = count; first + i < padded(target.tiles); ++i)
    stream_tile(tiles[count - 1], to + i * step);
}

// Whether or not the target is transposed, the loops go through it in the order of its memory. If
// the tiles do not divide evenly into groups, the last group overlaps the one before it.
template <int count>
Uniformity pull_in_groups(BytePulls pulls, ByteTarget target, Prefetcher& prefetcher) {
  const bool transposed = target.out.transposed;
  const int bands = static_cast<int>(pulls.size());
  const int groups = (target.tiles + count - 1) / count;
  Extremes extremes = {tile_of(0), tile_of(0)};
  for (int slow = 0; slow < (transposed ? groups : bands); ++slow) {
    for (int fast = 0; fast < (transposed ? bands : groups); ++fast) {
      const int band = transposed ? fast : slow;
      const int first = std::min(count * (transposed ? slow : fast), target.tiles - count);
      pull_tiles<count>(pulls[band], band, first, target, prefetcher, extremes);
    }
  }
  if (!target.finish) return Uniformity::mixed;
  hwy::FlushStream();  // or other threads might not see the streamed tiles
  if (is_zero(extremes.plain)) return Uniformity::zeros;
  return is_zero(extremes.inverted) ? Uniformity::ones : Uniformity::mixed;
}

inline Uniformity pull_bytes(BytePulls pulls, const ByteTarget& target, Prefetcher& prefetcher) {
  const auto kernel =
      target.tiles >= tiles_at_once ? pull_in_groups<tiles_at_once> : pull_in_groups<1>;
  return kernel(pulls, target, prefetcher);
}

}  // namespace merels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
