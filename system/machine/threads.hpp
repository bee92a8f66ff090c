// The number of threads, and a parallel loop. libmerels does not use these, which need OpenMP.
#pragma once

#include <cstddef>
#include <functional>

#include "system/loop.hpp"

namespace merels {

// OMP_NUM_THREADS if it is set, and otherwise usable_cores().
int default_threads();

// The number of threads that work gets if it wants `wanted`, where 0 means default_threads(). It is
// smaller only under OMP_THREAD_LIMIT, or if `ulimit` leaves too little memory.
int team_size(int wanted);

// Calls work(item, thread) for each item below `items`, with thread numbers below
// team_size(threads). The first exception stops the work and is thrown again.
void parallel_for(std::size_t items, int threads,
                  const std::function<void(std::size_t item, int thread)>& work);

// The loop of the program's commands, which runs on parallel_for().
Loop on_all_cores();

// The size of a team in which `threads` threads are to run OpenMP tasks. Outside Linux, GCC's
// runtime lets the last thread that reaches a barrier sleep through all tasks that are made later,
// so the team needs one more.
constexpr int task_team_size(int threads) {
#if defined(__linux__) || defined(__clang__)
  return threads;
#else
  return threads == 1 ? 1 : threads + 1;
#endif
}

}  // namespace merels
