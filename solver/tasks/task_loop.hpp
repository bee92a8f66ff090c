// Shares the loops of one step among whichever OpenMP threads are free.
#pragma once

#include <atomic>
#include <functional>
#include <optional>

#include "solver/planes/layout.hpp"
#include "solver/tasks/timings.hpp"

namespace merels {

// One thread's view of a shared loop: `while (const auto item = queue.next()) ...`. Items come in
// runs of neighbours, which shrink towards the end so that threads finish together.
class WorkQueue {
 public:
  WorkQueue(std::atomic<int>& taken, int count, int threads)
      : taken_(taken), count_(count), threads_(threads) {}

  // Returns the next item for this thread, or nothing when all are taken.
  std::optional<int> next();

  // The most seconds that this thread spent on one item.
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

// Runs the parallel loops of one step, and measures their time.
class TaskLoop {
 public:
  // Calls `work` once on each thread that joins in, until items 0 to count - 1 are done. An
  // exception from `work` is rethrown here.
  void share(Stage stage, int count, const std::function<void(WorkQueue&)>& work);

  // Calls `work` for each item, for loops in which a thread has nothing to set up.
  void for_each(Stage stage, int count, const std::function<void(int)>& work);

  // Calls `work` for each matrix of a layout.
  void for_each_matrix(Stage stage, const Layout& layout,
                       const std::function<void(MatrixId)>& work) {
    for_each(stage, layout.matrix_count(), [&](int matrix) { work(MatrixId{matrix}); });
  }

  // The time spent since this object was made.
  Timings timings();

 private:
  void add_serial_time();

  Timings timings_;
  Stopwatch stopwatch_;
};

}  // namespace merels
