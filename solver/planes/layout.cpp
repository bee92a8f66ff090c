#include "solver/planes/layout.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "system/require.hpp"

namespace merels {
namespace {

// The key by which matrices are sorted into their visiting order. It starts with what no move can
// change: the orbit of the waiting side's stones on the middle ring, and how its other stones are
// split. Next come the mover's stones on the corners of the middle ring. The moves of the outer and
// the inner ring leave those alone, so a matrix is mostly transposed just once. Last come the
// mover's stone counts, which change by one at most.
auto visiting_key(const Matrix& matrix, Role mover) {
  const Rings& rings = Rings::get();
  const Role waiting = opponent(mover);
  const Stones middle = rings.state(image_count * matrix.middle);
  const auto ring = [&](MaterialId material) {
    return std::pair(rings.material(material).stones[waiting],
                     rings.material(material).stones[mover]);
  };
  const auto [waiting_stones, moving_stones] =
      std::min(ring(matrix.outer_material), ring(matrix.inner_material));
  const Points corners = middle[mover] & ~side_midpoints;
  return std::array{
      rings.image({middle[waiting], 0}) / image_count,       waiting_stones,       count(corners),
      rings.image({middle[waiting], corners}) / image_count, count(middle[mover]), moving_stones};
}

std::vector<MatrixId> order_for(const Index& index, Role mover) {
  std::vector<std::pair<std::array<int, 6>, MatrixId>> keyed;
  for (const Matrix& matrix : index.matrices()) {
    keyed.emplace_back(visiting_key(matrix, mover), static_cast<MatrixId>(keyed.size()));
  }
  std::sort(keyed.begin(), keyed.end());
  std::vector<MatrixId> order;
  order.reserve(keyed.size());
  for (const auto& [key, number] : keyed) order.push_back(number);
  return order;
}

std::uint32_t aligned_size(const Matrix& matrix) {
  const auto size = static_cast<std::uint32_t>(matrix.rows / 8 * band_size(matrix.columns / 8));
  return (size + Layout::alignment - 1) / Layout::alignment * Layout::alignment;
}

}  // namespace

Layout::Layout(StoneCounts counts)
    : counts_(counts),
      index_(counts[attacker], counts[defender]),
      orders_{order_for(index_, attacker), order_for(index_, defender)} {
  for (const Matrix& matrix : index_.matrices()) {
    extents_.push_back({size_, static_cast<std::uint8_t>(matrix.rows / 8),
                        static_cast<std::uint8_t>(matrix.columns / 8),
                        static_cast<std::uint16_t>(band_size(matrix.columns / 8))});
    size_ += aligned_size(matrix);
  }
  MERELS_REQUIRE(size_ <= std::numeric_limits<Bit>::max() / 8);
}

std::size_t Layout::size_for(StoneCounts counts) {
  const Index index(counts[attacker], counts[defender]);
  std::size_t size = 0;
  for (const Matrix& matrix : index.matrices()) size += aligned_size(matrix);
  return size;
}

}  // namespace merels
