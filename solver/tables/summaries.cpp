#include "solver/tables/summaries.hpp"

#include <algorithm>
#include <mutex>

#include "system/error.hpp"

namespace merels {
namespace {

Stones first_position_with(const Plane& plane, MatrixId matrix, std::uint8_t byte) {
  const ConstTiles tiles = plane.tiles(matrix);
  const int columns = plane.layout().matrix(matrix).columns;
  Cell cell = {matrix, 0, 0};
  for (int next = 1; byte_cell(tiles, cell.row, cell.column) != byte; ++next) {
    cell = {matrix, next / columns, next % columns};
  }
  return plane.layout().index().stones(cell);
}

}  // namespace

Summary summarise_outcomes(const Counter& counter, TaskLoop& tasks, const Plane& plane,
                           Role mover) {
  const Layout& layout = plane.layout();
  std::vector<Tally> tallies(layout.matrix_count());
  tasks.for_each_matrix(Stage::counting, layout, [&](MatrixId matrix) {
    const Tally all = counter.count_all(layout.matrix(matrix));
    Tally set = plane.uniformity(matrix) == Uniformity::ones ? all : Tally();
    if (plane.uniformity(matrix) == Uniformity::mixed) {
      set = counter.count_bits(layout.matrix(matrix), plane.tiles(matrix));
    }
    const Tally clear = {all.positions - set.positions, all.fixed - set.fixed};
    tallies[matrix] = mover == attacker ? clear : set;
  });
  Tally total;
  for (const Tally& tally : tallies) total += tally;
  return {{total.count(layout.index().board())}};
}

Summary summarise_dtw(const Counter& counter, TaskLoop& tasks, const Plane& plane, Role mover) {
  const Layout& layout = plane.layout();
  const std::uint8_t flip = distance_flip(mover);
  std::vector<int> longest(layout.matrix_count(), -1);  // in moves
  std::array<Tally, unwinnable> by_moves = {};
  std::mutex mutex;
  const Uniformity empty = mover == attacker ? Uniformity::ones : Uniformity::zeros;
  tasks.share(Stage::counting, layout.matrix_count(), [&](WorkQueue& queue) {
    ByteHistogram histogram;
    while (const auto item = queue.next()) {
      const MatrixId matrix{*item};
      if (plane.uniformity(matrix) == empty) continue;
      longest[matrix] =
          counter.count_bytes(layout.matrix(matrix), plane.tiles(matrix), flip, histogram);
    }
    const std::scoped_lock lock(mutex);
    for (int moves = 0; moves < unwinnable; ++moves)
      by_moves[moves] += histogram.count_of(moves ^ flip);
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
  for (int moves = odd; moves <= most; ++moves) {
    summary.counts[2 * moves - odd] = by_moves[moves].count(layout.index().board());
  }
  return summary;
}

}  // namespace merels
