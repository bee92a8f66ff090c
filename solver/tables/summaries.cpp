#include "solver/tables/summaries.hpp"

#include <algorithm>
#include <functional>
#include <memory>
#include <mutex>

#include "system/error.hpp"

namespace merels {
namespace {

// Shows the matrices of a plane as if the attacker won only among some positions. Each thread needs
// its own.
class MaskedPlane {
 public:
  MaskedPlane(const ByteKernels& bytes, const Plane& plane, Role mover, const Plane* among)
      : bytes_(bytes), plane_(plane), mover_(mover), among_(among) {}

  [[nodiscard]] Uniformity uniformity(MatrixId matrix) const {
    const Uniformity own = plane_.uniformity(matrix);
    const Uniformity mask = among_ != nullptr ? among_->uniformity(matrix) : Uniformity::ones;
    const Uniformity none_won = mover_ == attacker ? Uniformity::ones : Uniformity::zeros;
    if (mask == Uniformity::zeros || own == none_won) return none_won;
    return mask == Uniformity::ones ? own : Uniformity::mixed;
  }

  // The result lasts until the next call.
  ConstTiles tiles(MatrixId matrix) {
    ConstTiles tiles = plane_.tiles(matrix);
    if (among_ == nullptr || among_->uniformity(matrix) == Uniformity::ones) return tiles;
    if (!scratch_) scratch_ = std::make_unique<Scratch>();
    const std::span<const std::uint8_t> mask = among_->bits(matrix);
    std::uint8_t* const cells = scratch_->cells.data();
    std::uint8_t* const bits = scratch_->bits.data();
    if (plane_.cell_width() == CellWidth::byte) {
      std::ranges::copy(plane_.bits(matrix), cells);
      std::ranges::transform(mask, bits, std::bit_not());
      bytes_.masked_store({bits, mask.size()}, unwinnable ^ distance_flip(mover_), cells);
    } else {
      const std::uint8_t flip = outcome_flip(mover_);
      std::transform(
          mask.begin(), mask.end(), tiles.data, cells,
          [flip](std::uint8_t kept, std::uint8_t own) { return ((own ^ flip) & kept) ^ flip; });
    }
    tiles.data = cells;
    return tiles;
  }

 private:
  struct alignas(byte_tile_size) Scratch {
    std::array<std::uint8_t, largest_byte_matrix> cells;
    std::array<std::uint8_t, largest_bit_matrix> bits;
  };

  const ByteKernels& bytes_;
  const Plane& plane_;
  Role mover_;
  const Plane* among_;
  std::unique_ptr<Scratch> scratch_;
};

Stones first_position_with(const Layout& layout, MatrixId matrix, ConstTiles tiles,
                           std::uint8_t byte) {
  const int columns = layout.matrix(matrix).columns;
  Cell cell = {matrix, 0, 0};
  for (int next = 1; byte_cell(tiles, cell.row, cell.column) != byte; ++next) {
    cell = {matrix, next / columns, next % columns};
  }
  return layout.index().stones(cell);
}

}  // namespace

Summary summarise_outcomes(const Counter& counter, TaskLoop& tasks, const Plane& plane, Role mover,
                           const Plane* among) {
  const Layout& layout = plane.layout();
  BurnsideSum total;
  std::mutex mutex;
  tasks.share(Stage::counting, layout.matrix_count(), [&](WorkQueue& queue) {
    MaskedPlane masked(counter.kernels().bytes, plane, mover, among);
    BurnsideSum sum;
    while (const auto item = queue.next()) {
      const MatrixId matrix{*item};
      const BurnsideSum all = counter.count_all(layout.matrix(matrix));
      BurnsideSum set = masked.uniformity(matrix) == Uniformity::ones ? all : BurnsideSum();
      if (masked.uniformity(matrix) == Uniformity::mixed) {
        set = counter.count_bits(layout.matrix(matrix), masked.tiles(matrix));
      }
      const BurnsideSum clear = {all.positions - set.positions, all.fixed - set.fixed};
      sum += mover == attacker ? clear : set;
    }
    const std::scoped_lock lock(mutex);
    total += sum;
  });
  return {{total.count(layout.index().board())}};
}

Summary summarise_dtw(const Counter& counter, TaskLoop& tasks, const Plane& plane, Role mover,
                      const Plane* among) {
  const Layout& layout = plane.layout();
  const std::uint8_t flip = distance_flip(mover);
  std::vector<int> longest(layout.matrix_count(), -1);  // in moves
  std::array<BurnsideSum, unwinnable> by_moves = {};
  std::mutex mutex;
  const Uniformity empty = mover == attacker ? Uniformity::ones : Uniformity::zeros;
  tasks.share(Stage::counting, layout.matrix_count(), [&](WorkQueue& queue) {
    MaskedPlane masked(counter.kernels().bytes, plane, mover, among);
    ByteHistogram histogram;
    while (const auto item = queue.next()) {
      const MatrixId matrix{*item};
      if (masked.uniformity(matrix) == empty) continue;
      longest[matrix] =
          counter.count_bytes(layout.matrix(matrix), masked.tiles(matrix), flip, histogram);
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
  const auto matrix = static_cast<MatrixId>(first_longest - longest.begin());
  MaskedPlane masked(counter.kernels().bytes, plane, mover, among);
  Summary summary = {std::vector<Count>(2 * most - odd + 1),
                     first_position_with(layout, matrix, masked.tiles(matrix),
                                         static_cast<std::uint8_t>(most ^ flip))};
  for (int moves = odd; moves <= most; ++moves) {
    summary.counts[2 * moves - odd] = by_moves[moves].count(layout.index().board());
  }
  return summary;
}

}  // namespace merels
