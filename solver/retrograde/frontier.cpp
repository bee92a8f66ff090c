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

void Frontier::sort(std::span<const MatrixId> order) {
  if (cells_.size() < order.size()) return;  // too few to share any cache lines
  // This is a counting sort by matrix.
  std::vector<std::uint32_t> next(order.size());
  for (const Cell cell : cells_) ++next[cell.matrix];
  std::uint32_t before = 0;
  for (const MatrixId matrix : order) {
    const std::uint32_t cells = std::exchange(next[matrix], before);
    before += cells;
  }
  std::vector<Cell> sorted(cells_.size());
  for (const Cell cell : cells_) sorted[next[cell.matrix]++] = cell;
  cells_ = std::move(sorted);
}

}  // namespace merels
