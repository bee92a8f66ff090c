#include "solver/simd/pending_pulls.hpp"

namespace merels {

void PendingPulls::begin(OrientedTiles target, int columns) {
  target_ = target;
  stored_tiles_ = columns / image_count;
  bands_ = target.transposed ? stored_tiles_ : target.stored.bands;
  empty_ = true;
  for (std::size_t band = 0; band < bands_; ++band) by_band_[band].clear();
}

void PendingPulls::add(ConstOrientedTiles source, std::span<const BandMove> moves,
                       Symmetry symmetry, const SpokeFilter& filter) {
  const TileShuffle* const shuffles =
      tile_shuffles(target_.transposed, source.transposed, symmetry);
  const std::ptrdiff_t band_step = source.band_step();
  const int tile_step = source.tile_step();
  for (const BandMove& move : moves) {
    BytePull& pull = by_band_[move.before].emplace_back();
    pull = {source.stored.data + move.after * band_step,
            &shuffles[move.shuffle],
            filter.columns,
            tile_step,
            filter.images(move),
            filter.closing};
  }
  empty_ = false;
}

Uniformity PendingPulls::write(const std::uint8_t* start, std::optional<Finish> finish) {
  const int tiles = target_.transposed ? target_.stored.bands : stored_tiles_;
  return kernels_.pull(std::span(by_band_).first(bands_), {target_, tiles, start, finish},
                       prefetcher_);
}

}  // namespace merels
