#include "solver/retrograde/conversions.hpp"

#include <algorithm>
#include <array>

namespace merels {

std::optional<int> BitConversions::next_iteration() const {
  return planes_.empty() ? std::nullopt : std::optional(planes_.begin()->first);
}

void BitConversions::seed(int iteration, MatrixId matrix, const Take& take) {
  Plane& plane = planes_.at(iteration);
  if (plane.uniformity(matrix) == (flip_ == 0 ? Uniformity::zeros : Uniformity::ones)) return;
  const std::span<std::uint8_t> bits = plane.bits(matrix);
  if (flip_ != 0) std::transform(bits.begin(), bits.end(), bits.begin(), std::bit_not());
  take(0, bits);
}

ByteConversions::ByteConversions(const Kernels& kernels, const Plane& distances, Role mover)
    : kernels_(kernels),
      distances_(distances),
      mover_(mover),
      next_in_chunk_(distances.layout().size() / chunk_size, unwinnable),
      next_(mover == attacker ? 1 : 0) {
  for (const MatrixId matrix : NumbersBelow<MatrixId>(distances.layout().matrix_count())) {
    std::fill_n(&next_in_chunk_[distances.layout().extent(matrix).start / chunk_size],
                (distances.tiles(matrix).layer_size() + chunk_size - 1) / chunk_size, next_);
  }
}

std::optional<int> ByteConversions::next_iteration() const {
  if (next_ == unwinnable) return std::nullopt;
  // A byte counts the attacker's moves, and an iteration counts plies.
  return mover_ == attacker ? 2 * next_ - 1 : 2 * next_;
}

void ByteConversions::seed(int /*iteration*/, MatrixId matrix, const Take& take) {
  const ConstTiles cells = distances_.tiles(matrix);
  std::uint8_t* next = &next_in_chunk_[distances_.layout().extent(matrix).start / chunk_size];
  // Adjacent chunks that are scheduled now are handed over in one call.
  std::array<std::uint8_t, 64 * chunk_size> bits;  // NOLINT(*-member-init): written before read
  std::size_t size = 0;
  for (std::size_t at = 0; at < cells.layer_size(); at += chunk_size, ++next) {
    if (*next != next_) continue;
    const std::size_t end = std::min(at + chunk_size, cells.layer_size());
    *next = kernels_.match(cells.from(at), distance_flip(mover_), next_, {&bits[size], end - at});
    size += end - at;
    if (end == cells.layer_size() || next[1] != next_ || size == bits.size()) {
      take(end - size, std::span(bits).first(size));
      size = 0;
    }
  }
}

void ByteConversions::end_iteration() {
  std::uint8_t least = unwinnable;
  for (const std::uint8_t next : next_in_chunk_) least = std::min(least, next);
  next_ = least;
}

}  // namespace merels
