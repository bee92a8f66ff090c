// Shares the loops of one step among whichever OpenMP threads are free.
#pragma once

#include <atomic>
#include <functional>
#include <optional>

#include "solver/planes/layout.hpp"
#include "solver/tasks/timings.hpp"
#include "system/error.hpp"

namespace merels {

// Another thread sets this flag to end a solve early, and never clears it. It may be null.
using StopFlag = const std::atomic<bool>*;

// Throws Error if the flag is set.
inline void stop_if_asked(StopFlag stop) {
  if (stop != nullptr && *stop) throw Error(Fault::system, "the solve was stopped");
}

// One thread's view of a shared loop: `while (const auto item = queue.next()) ...`. Items come in
// runs of neighbours, which shrink towards the end so that threads finish together.
class WorkQueue {
 public:
  WorkQueue(std::atomic<int>& taken, int count, int threads, StopFlag stop)
      : taken_(taken), count_(count), threads_(threads), stop_(stop) {}

  // Returns the next item for this thread, or nothing when all are taken. Throws once stopped.
  std::optional<int> next();

 private:
  std::atomic<int>& taken_;
  int count_;
  int threads_;
  StopFlag stop_;
  int next_ = 0;
  int end_ = 0;
};

// Runs the parallel loops of one step, and measures their time.
class TaskLoop {
 public:
  explicit TaskLoop(StopFlag stop = nullptr) : stop_(stop) {}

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

  // How many threads may join a loop.
  static int threads();

  // The time spent since this object was made.
  Timings timings();

 private:
  void add_serial_time();

  StopFlag stop_;
  Timings timings_;
  Stopwatch stopwatch_;
};

}  // namespace merels
