// Shares the loops of one step among whichever OpenMP threads are free.
#pragma once

#include <atomic>
#include <functional>
#include <optional>

#include "solver/planes/layout.hpp"
#include "solver/tasks/timings.hpp"

namespace merels {

// One thread's symmetry at a shared loop: `while (const auto item = share.next()) ...`.
// Items come in runs of neighbours, which shrink towards the end so that threads finish together.
class WorkQueue {
 public:
  WorkQueue(std::atomic<int>& taken, int count, int threads)
      : taken_(taken), count_(count), threads_(threads) {}

  std::optional<int> next();

  [[nodiscard]] double longest_item() const { return longest_item_; }

 private:
  std::atomic<int>& taken_;
  int count_;
  int threads_;
  int next_ = 0;
  int end_ = 0;
  Stopwatch stopwatch_;
  double longest_item_ = 0;
};

class TaskLoop {
 public:
  // Runs `work` on one or more threads until items 0 to count - 1 are done. Rethrows what it
  // throws.
  void share(Stage stage, int count, const std::function<void(WorkQueue&)>& work);

  // The same, where a thread has nothing to set up.
  void for_each(Stage stage, int count, const std::function<void(int)>& work);

  // The same for each matrix of a layout.
  void for_each_matrix(Stage stage, const Layout& layout,
                       const std::function<void(MatrixId)>& work) {
    for_each(stage, layout.matrix_count(), [&](int matrix) { work(MatrixId{matrix}); });
  }

  // Since this object was made.
  Timings timings();

 private:
  void add_serial_time();

  Timings timings_;
  Stopwatch stopwatch_;
};

}  // namespace merels
