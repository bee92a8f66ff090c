#include "solver/moves/transpose_cache.hpp"

namespace merels {

TransposeCache::TransposeCache(PagePool& pool, const Kernels& kernels, CellWidth cell_width)
    : kernels_(kernels.at(cell_width)),
      layers_(layer_count(cell_width)),
      capacity_(layers_ * largest_layer * 10),
      ring_(pool, capacity_ + layers_ * largest_layer),
      entries_(std::size_t{Rings::orbit_count} * Rings::material_count) {}

ConstTiles TransposeCache::of(const Plane& plane, MatrixId matrix) {
  const ConstTiles original = plane.tiles(matrix);
  Entry& entry = entries_[matrix];
  const bool kept = entry.original == original.data && written_ <= entry.written_at + capacity_;
  if (!kept) entry = {original.data, written_};

  const Matrix& materials = plane.layout().matrix(matrix);
  const Tiles mirror = tiles_at(ring_.data() + entry.written_at % capacity_,
                                materials.inner_material, materials.outer_material);
  if (!kept) {
    kernels_.transpose(original, mirror);
    written_ += layers_ * mirror.layer_size();
  }
  return mirror.view();
}

void TransposeCache::forget() { written_ += capacity_; }

}  // namespace merels
