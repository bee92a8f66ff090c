#include "solver/retrograde/conversions.hpp"

#include <algorithm>
#include <functional>

namespace merels {
namespace {

constexpr std::size_t vector_bytes = std::size_t{tiles_per_vector} * tile_size;

}  // namespace

std::optional<int> BitConversions::next_iteration() const {
  return planes_.empty() ? std::nullopt : std::optional(planes_.begin()->first);
}

Seeds BitConversions::seed(MatrixId matrix, TileList& /*list*/) {
  Plane& plane = planes_.begin()->second;
  if (plane.uniformity(matrix) == (flip_ == 0 ? Uniformity::zeros : Uniformity::ones)) return {};
  const std::span<std::uint8_t> bits = plane.bits(matrix);
  if (flip_ != 0) std::transform(bits.begin(), bits.end(), bits.begin(), std::bit_not());
  return {.bits = bits};
}

ByteConversions::ByteConversions(const Kernels& kernels, const Plane& distances, Role mover)
    : kernels_(kernels),
      distances_(distances),
      mover_(mover),
      next_in_tile_(
          distances.layout().size() / tile_size + distances.layout().matrix_count() * vector_bytes,
          unwinnable),
      next_in_matrix_(distances.layout().matrix_count(), unwinnable),
      next_(mover == attacker ? 1 : 0) {
  const Uniformity never = mover == attacker ? Uniformity::ones : Uniformity::zeros;
  for (const MatrixId matrix : NumbersBelow<MatrixId>(distances.layout().matrix_count())) {
    if (distances.uniformity(matrix) == never) continue;
    std::ranges::fill(next_in_tiles(matrix), next_);
    next_in_matrix_[matrix] = next_;
  }
}

// A spare vector follows each matrix, as the padding that find_due_cells() needs.
std::span<std::uint8_t> ByteConversions::next_in_tiles(MatrixId matrix) {
  return std::span(next_in_tile_)
      .subspan(distances_.layout().extent(matrix).start / tile_size + matrix * vector_bytes,
               distances_.tiles(matrix).size() / byte_tile_size);
}

std::optional<int> ByteConversions::next_iteration() const {
  if (next_ == unwinnable) return std::nullopt;
  // A byte counts the attacker's moves, and an iteration counts plies.
  return mover_ == attacker ? 2 * next_ - 1 : 2 * next_;
}

Seeds ByteConversions::seed(MatrixId matrix, TileList& list) {
  if (next_in_matrix_[matrix] != next_) return {};
  const DueCells due =
      kernels_.bytes.find_due_cells(distances_.tiles(matrix).data, distance_flip(mover_), next_,
                                    next_in_tiles(matrix), list.data());
  next_in_matrix_[matrix] = due.next;
  return {.tiles = std::span(list).first(due.count)};
}

void ByteConversions::end_iteration() { next_ = std::ranges::min(next_in_matrix_); }

}  // namespace merels
