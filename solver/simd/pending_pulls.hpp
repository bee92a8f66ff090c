// Collects the moves from a matrix of bytes, band by band, so that the pull kernel can make all the
// moves from a tile at once.
#pragma once

#include <optional>
#include <vector>

#include "solver/simd/kernels.hpp"

namespace merels {

class PendingPulls {
 public:
  PendingPulls(const ByteKernels& kernels, Prefetcher& prefetcher)
      : kernels_(kernels), prefetcher_(prefetcher) {}

  // Starts afresh, for moves from the rows of `target`. As it is stored, that has `columns`
  // columns.
  void begin(OrientedTiles target, int columns);

  // Takes the same arguments as the pull kernel for bits. `source` must last until write().
  void add(ConstOrientedTiles source, std::span<const BandMove> moves, Symmetry symmetry,
           const SpokeFilter& filter);

  [[nodiscard]] bool empty() const { return empty_; }

  // Makes the moves. ByteTarget explains the arguments, and ByteKernels::pull the result.
  Uniformity write(const std::uint8_t* start, std::optional<Finish> finish = {});

 private:
  const ByteKernels& kernels_;
  Prefetcher& prefetcher_;
  OrientedTiles target_;
  int stored_tiles_ = 0;  // in a band, without its padding
  std::size_t bands_ = 0;
  bool empty_ = true;
  std::array<std::vector<BytePull>, Rings::widest_material> by_band_;
};

}  // namespace merels
