// The set of positions from which the next retrograde iteration works backwards.
#pragma once

#include <atomic>
#include <functional>
#include <mutex>
#include <span>
#include <vector>

#include "solver/moves/move_pass.hpp"
#include "solver/tasks/task_loop.hpp"

namespace merels {

// The positions that one iteration decided, or the defender's positions that it seeded. It always
// knows which matrices they lie in. It also lists the positions themselves, for a sparse pass,
// unless more than `limit` cells are added. Threads may add to it at once.
class Frontier {
 public:
  Frontier(const Layout& layout, std::uint64_t limit)
      : layout_(layout), limit_(limit), matrices_(layout.matrix_count()) {
    cells_.reserve(limit);
  }

  // Adds `count` cells of a matrix, which include every cell that shows each of their positions.
  // `tiles` returns them, and is called only if the frontier still lists its cells.
  void add(MatrixId matrix, std::uint64_t count,
           const std::function<std::span<const TileBits>()>& tiles);

  // Adds the result of a sparse pass: the canonical cell of each position.
  void add(std::span<const Cell> cells);

  // Notes that there may be positions in any matrix, without saying which or how many.
  void add_unknown();

  // Puts the cells in the order of their matrices, so that neighbours are looked up together.
  void sort(TaskLoop& tasks, std::span<const MatrixId> order);

  [[nodiscard]] std::uint64_t size() const { return size_; }
  [[nodiscard]] bool empty() const { return size_ == 0; }
  [[nodiscard]] bool is_listed() const { return size_ <= limit_; }
  [[nodiscard]] const MatrixFlags& matrices() const { return matrices_; }

  // The canonical cells. The list is complete if is_listed(), or if only a sparse pass added to it.
  [[nodiscard]] std::span<const Cell> cells() const { return cells_; }

 private:
  const Layout& layout_;
  std::uint64_t limit_;
  std::atomic<std::uint64_t> size_ = 0;
  std::mutex mutex_;
  MatrixFlags matrices_;
  std::vector<Cell> cells_;
};

}  // namespace merels
