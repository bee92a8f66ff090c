// A parallel loop for the programs that work through many tables. libmerels starts no threads, and
// does not use it.
#pragma once

#include <omp.h>

#include <atomic>
#include <cstddef>
#include <exception>

#include "system/machine/threads.hpp"

namespace merels {

// Calls work(item, thread) for each item below `items`, with thread numbers below `threads`.
// 0 threads is default_threads(), and fewer are used if the system's limits demand it. The first
// exception stops the work and is thrown again.
template <class Work>
void parallel_for(std::size_t items, int threads, const Work& work) {
  std::atomic<bool> failed = false;
  std::exception_ptr failure;
  threads = team_size(threads);
#pragma omp parallel for schedule(dynamic) num_threads(threads)
  for (std::size_t item = 0; item < items; ++item) {
    if (failed) continue;
    try {
      work(item, omp_get_thread_num());
    } catch (...) {
      if (!failed.exchange(true)) failure = std::current_exception();
    }
  }
  if (failure) std::rethrow_exception(failure);
}

}  // namespace merels
