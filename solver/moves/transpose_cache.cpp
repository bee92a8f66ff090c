#include "solver/moves/transpose_cache.hpp"

namespace merels {
namespace {

// The capacity, in matrices of the largest size: 462 kB. A larger cache is no faster, because it
// saves few transpositions and pushes other data out of the processor's cache.
constexpr std::size_t cached_largest_matrices = 10;

}  // namespace

TransposeCache::TransposeCache(PagePool& pool, const BitKernels& kernels)
    : kernels_(kernels),
      capacity_(largest_bit_matrix * cached_largest_matrices),
      buffer_(pool, capacity_ + largest_bit_matrix) {}

ConstTiles TransposeCache::of(const Plane& plane, MatrixId matrix) {
  const ConstTiles original = plane.tiles(matrix);
  Entry& entry = entries_[matrix % entries_.size()];
  // A copy is intact until the writing has come full circle.
  const bool kept = entry.original == original.data && written_ <= entry.written_at + capacity_;
  if (!kept) entry = {original.data, written_};

  const Tiles copy = {buffer_.data() + entry.written_at % capacity_,
                      plane.layout().extent(matrix).tiles, band_size(original.bands)};
  if (!kept) {
    kernels_.transpose(original, copy);
    written_ += copy.size();
  }
  return copy.view();
}

// Pretending to have written a full circle makes every entry too old.
void TransposeCache::forget() { written_ += capacity_; }

}  // namespace merels
