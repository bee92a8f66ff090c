#include "solver/tables/summaries.hpp"

#include <algorithm>
#include <mutex>

#include "game/error.hpp"

namespace merels {
namespace {

Stones first_position_with(const Plane& plane, MatrixId matrix, std::uint8_t byte) {
  const ConstTiles tiles = plane.tiles(matrix);
  const int columns = plane.layout().matrix(matrix).columns;
  Cell cell = {matrix, 0, 0};
  for (int next = 1; tiles.byte(cell.row, cell.column, cell.column % 8) != byte; ++next) {
    cell = {matrix, next / columns, next % columns};
  }
  return plane.layout().index().stones(cell);
}

}  // namespace

Summary summarise_outcomes(const Counter& counter, TaskLoop& tasks, const Plane& plane,
                           Role mover) {
  const Layout& layout = plane.layout();
  std::vector<Count> counts(layout.matrix_count());
  tasks.for_each_matrix(Stage::counting, layout, [&](MatrixId matrix) {
    const Count all = counter.count_all(layout.matrix(matrix));
    Count set = plane.uniformity(matrix) == Uniformity::ones ? all : Count();
    if (plane.uniformity(matrix) == Uniformity::mixed) {
      set = counter.count_bits(layout.matrix(matrix), plane.tiles(matrix));
    }
    const Count clear = {all.positions - set.positions, all.classes - set.classes};
    counts[matrix] = mover == attacker ? clear : set;
  });
  return {{Summary{counts}.total()}};
}

Summary summarise_dtw(const Counter& counter, TaskLoop& tasks, const Plane& plane, Role mover) {
  const Layout& layout = plane.layout();
  const std::uint8_t flip = distance_flip(mover);
  std::vector<int> longest(layout.matrix_count(), -1);  // in moves
  std::array<Count, unwinnable> by_moves = {};
  std::mutex mutex;
  tasks.for_each_matrix(Stage::counting, layout, [&](MatrixId matrix) {
    if (plane.uniformity(matrix) == (mover == attacker ? Uniformity::ones : Uniformity::zeros))
      return;
    std::array<Count, 256> by_byte = {};
    counter.count_bytes(layout.matrix(matrix), plane.tiles(matrix), by_byte);
    const std::scoped_lock lock(mutex);
    for (int moves = 0; moves < unwinnable; ++moves) {
      if (by_byte[moves ^ flip] == Count()) continue;
      by_moves[moves] += by_byte[moves ^ flip];
      longest[matrix] = moves;
    }
  });

  const auto first_longest = std::max_element(longest.begin(), longest.end());
  const int most = *first_longest;
  if (most < 0) return {};
  // A later step could add one move to this distance, and the result would read as `unwinnable`.
  if (most + 1 == unwinnable) refuse(too_long_for_dtw, Remedy::use_dtc);
  const int odd = mover == attacker ? 1 : 0;
  Summary summary = {
      std::vector<Count>(2 * most - odd + 1),
      first_position_with(plane, static_cast<MatrixId>(first_longest - longest.begin()),
                          static_cast<std::uint8_t>(most ^ flip))};
  for (int moves = odd; moves <= most; ++moves) summary.counts[2 * moves - odd] = by_moves[moves];
  return summary;
}

}  // namespace merels
