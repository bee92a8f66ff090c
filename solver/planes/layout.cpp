#include "solver/planes/layout.hpp"

#include <algorithm>
#include <utility>

namespace merels {
namespace {

// The key by which matrices are sorted into their visiting order. It starts with what no move can
// change: the waiting side's stones on the centre and the middle ring, and how its other stones are
// split. Next come the mover's stones on the corners of the middle ring. The moves of the outer and
// the inner ring leave those alone, so a matrix is mostly transposed just once. Last come the
// mover's stone counts, which change by one at most.
auto visiting_key(const Board& board, const Matrix& matrix, Role mover) {
  const Rings& rings = Rings::get();
  const Role waiting = opponent(mover);
  const Stones middle = rings.state(image_count * matrix.middle);
  const auto ring = [&](MaterialId material) {
    return std::pair(rings.material(material).stones[waiting],
                     rings.material(material).stones[mover]);
  };
  const auto [waiting_stones, moving_stones] =
      std::min(ring(matrix.outer_material),
               ring(index_exchanges_rings(board) ? matrix.inner_material : matrix.outer_material));
  const Points corners = middle[mover] & ~side_midpoints;
  const auto on_centre = [&](Role role) { return matrix.centre == centre_held_by(role) ? 1 : 0; };
  return std::array{on_centre(waiting),
                    rings.image({middle[waiting], 0}) / image_count,
                    waiting_stones,
                    count(corners),
                    rings.image({middle[waiting], corners}) / image_count,
                    count(middle[mover]),
                    moving_stones,
                    on_centre(mover)};
}

std::vector<MatrixId> order_for(const Index& index, Role mover) {
  std::vector<std::pair<std::array<int, 8>, MatrixId>> keyed;
  for (const Matrix& matrix : index.matrices()) {
    keyed.emplace_back(visiting_key(index.board(), matrix, mover),
                       static_cast<MatrixId>(keyed.size()));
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

Layout::Layout(const Board& board, int attackers, int defenders)
    : counts_{attackers, defenders},
      index_(board, attackers, defenders),
      orders_{order_for(index_, attacker), order_for(index_, defender)} {
  for (const Matrix& matrix : index_.matrices()) {
    extents_.push_back({size_, static_cast<std::uint8_t>(matrix.rows / 8),
                        static_cast<std::uint8_t>(matrix.columns / 8),
                        static_cast<std::uint16_t>(band_size(matrix.columns / 8))});
    size_ += aligned_size(matrix);
  }
}

std::size_t Layout::size_for(const Board& board, int attackers, int defenders) {
  const Index index(board, attackers, defenders);
  std::size_t size = 0;
  for (const Matrix& matrix : index.matrices()) size += aligned_size(matrix);
  return size;
}

}  // namespace merels
