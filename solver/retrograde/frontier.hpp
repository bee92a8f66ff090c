#pragma once

#include <atomic>
#include <mutex>
#include <span>
#include <vector>

#include "solver/moves/move_pass.hpp"

namespace merels {

// The positions that one iteration changed: always the matrices they lie in and, while there are at
// most `limit` cells, the positions themselves. Threads may add to it at once.
class Frontier {
 public:
  Frontier(const Layout& layout, std::uint64_t limit)
      : layout_(layout), limit_(limit), matrices_(layout.matrix_count()) {
    cells_.reserve(limit);
  }

  // `bits` start at byte `offset` of the matrix, have `count` set, and show every copy of a cell.
  void add(MatrixId matrix, std::size_t offset, std::span<const std::uint8_t> bits,
           std::uint64_t count);

  // One cell for each position: the first.
  void add(std::span<const Cell> cells);

  // Puts the cells in the order of their matrices, so that neighbours are looked up together.
  void sort(std::span<const MatrixId> order);

  [[nodiscard]] std::uint64_t size() const { return size_; }
  [[nodiscard]] bool empty() const { return size_ == 0; }
  [[nodiscard]] bool is_listed() const { return size_ <= limit_; }
  [[nodiscard]] const MatrixFlags& matrices() const { return matrices_; }

  // Whole if is_listed(), or if all were added as cells.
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
