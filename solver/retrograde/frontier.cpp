#include "solver/retrograde/frontier.hpp"

#include <algorithm>
#include <utility>

namespace merels {

void Frontier::add(MatrixId matrix, std::uint64_t count,
                   const std::function<std::span<const TileBits>()>& tiles) {
  std::vector<Cell> canonical;
  if ((size_ += count) <= limit_) {
    canonical.reserve(count);
    layout_.for_each_cell(matrix, tiles(), [&](Cell cell) {
      if (layout_.index().canonical_cell(cell) == cell) canonical.push_back(cell);
    });
  }
  const std::scoped_lock lock(mutex_);
  matrices_[matrix] = 1;
  cells_.insert(cells_.end(), canonical.begin(), canonical.end());
}

void Frontier::add(std::span<const Cell> cells) {
  size_ += cells.size();
  const std::scoped_lock lock(mutex_);
  for (const Cell cell : cells) matrices_[cell.matrix] = 1;
  cells_.insert(cells_.end(), cells.begin(), cells.end());
}

void Frontier::add_unknown() {
  size_ += limit_ + 1;
  const std::scoped_lock lock(mutex_);
  std::ranges::fill(matrices_, 1);
}

// The parts are sorted separately, since the pass too gives each thread only a part.
void Frontier::sort(TaskLoop& tasks, std::span<const MatrixId> order) {
  // With fewer cells than matrices, a part would be too sparse to share any cache lines.
  const auto parts = std::min<std::size_t>(TaskLoop::threads(), cells_.size() / order.size());
  if (parts == 0) return;
  std::vector<Cell> sorted(cells_.size());
  tasks.for_each(Stage::sparse_passes, static_cast<int>(parts), [&](std::size_t part) {
    const std::size_t first = part * cells_.size() / parts;
    const std::span cells(cells_.data() + first, (part + 1) * cells_.size() / parts - first);
    // This is a counting sort by matrix.
    std::vector<std::size_t> next(order.size());
    for (const Cell cell : cells) ++next[cell.matrix];
    std::size_t before = first;
    for (const MatrixId matrix : order) {
      const std::size_t in_matrix = std::exchange(next[matrix], before);
      before += in_matrix;
    }
    for (const Cell cell : cells) sorted[next[cell.matrix]++] = cell;
  });
  cells_ = std::move(sorted);
}

}  // namespace merels
