#include "solver/moves/transpose_cache.hpp"

namespace merels {

Mirrors::Mirrors(PagePool& pool, const Kernels& kernels, Depth depth)
    : kernels_(kernels.at(depth)),
      layers_(layer_count(depth)),
      capacity_(layers_ * largest_layer * 10),
      ring_(pool, capacity_ + layers_ * largest_layer),
      entries_(std::size_t{Rings::orbit_count} * Rings::shape_count) {}

ConstTiles Mirrors::of(const Plane& plane, MatrixId matrix) {
  const ConstTiles original = plane.tiles(matrix);
  Entry& entry = entries_[matrix];
  const bool kept = entry.original == original.data && written_ <= entry.written_at + capacity_;
  if (!kept) entry = {original.data, written_};

  const Matrix& shapes = plane.layout().matrix(matrix);
  const Tiles mirror =
      tiles_at(ring_.data() + entry.written_at % capacity_, shapes.inner_shape, shapes.outer_shape);
  if (!kept) {
    kernels_.transpose(original, mirror);
    written_ += layers_ * mirror.layer_size();
  }
  return mirror.view();
}

void Mirrors::forget() { written_ += capacity_; }

}  // namespace merels
