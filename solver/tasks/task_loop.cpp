#include "solver/tasks/task_loop.hpp"

#include <omp.h>

#include <algorithm>
#include <exception>
#include <mutex>

namespace merels {

std::optional<int> WorkQueue::next() {
  stop_if_asked(stop_);
  if (next_ == end_) {
    // A run is a quarter of an even share of what is left. Longer runs reuse more of the cache, and
    // shorter ones balance the threads better. The quarter is an estimate.
    const int run = 1 + std::max(0, count_ - taken_.load()) / (4 * threads_);
    next_ = std::min(count_, taken_.fetch_add(run));
    end_ = std::min(count_, next_ + run);
  }
  return next_ < end_ ? std::optional(next_++) : std::nullopt;
}

void TaskLoop::share(Stage stage, int count, const std::function<void(WorkQueue&)>& work) {
  add_serial_time();
  const int threads = TaskLoop::threads();
  std::atomic<int> taken = 0;
  std::mutex mutex;
  std::exception_ptr failure;

  const auto take_part = [&] {
    if (taken >= count) return;
    Stopwatch stopwatch;
    WorkQueue queue(taken, count, threads, stop_);
    std::exception_ptr thrown;
    try {
      work(queue);
    } catch (...) {
      thrown = std::current_exception();
      taken = count;
    }
    const std::scoped_lock lock(mutex);
    if (thrown) failure = thrown;
    timings_[stage] += stopwatch.lap();
  };

  // A task that finds no free thread runs at the taskwait below, and has nothing left to do.
  for (int task = 1; task < std::min(threads, count); ++task) {
#pragma omp task default(shared)
    take_part();
  }
  take_part();
#pragma omp taskwait

  stopwatch_.lap();
  if (failure) std::rethrow_exception(failure);
}

void TaskLoop::for_each(Stage stage, int count, const std::function<void(int)>& work) {
  share(stage, count, [&](WorkQueue& queue) {
    while (const auto item = queue.next()) work(*item);
  });
}

int TaskLoop::threads() { return omp_get_num_threads(); }

Timings TaskLoop::timings() {
  add_serial_time();
  return timings_;
}

void TaskLoop::add_serial_time() { timings_[Stage::other] += stopwatch_.lap(); }

}  // namespace merels
