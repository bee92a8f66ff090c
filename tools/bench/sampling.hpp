// Sampling, timing and a main() for the benchmarks of lookups.
#pragma once

#include <fmt/core.h>
#include <sys/resource.h>

#include <algorithm>
#include <functional>
#include <span>

#include "db/query/database.hpp"
#include "solver/tasks/timings.hpp"
#include "study/search/sample/uniform.hpp"

namespace merels {

// Returns a sampler in which every position of the database is equally likely.
inline UniformSampler sampler_for(const Database& database) {
  Filter filter;
  for (const TableId& id : database.store().tables()) filter.subspaces.insert(id.subspace);
  return {database, filter, 1};
}

struct Times {
  double median = 0;  // in microseconds
  double percentile_99 = 0;
};

inline Times time_each(std::size_t count, const std::function<void(std::size_t)>& action) {
  std::vector<double> times(count);
  for (std::size_t i = 0; i < count; ++i) {
    Stopwatch stopwatch;
    action(i);
    times[i] = 1e6 * stopwatch.lap();
  }
  std::sort(times.begin(), times.end());
  return {times[count / 2], times[count * 99 / 100]};
}

inline void print_times(std::string_view what, const Times& times) {
  fmt::print("{:<34} median {:.1f} us, 99th percentile {:.1f} us\n", what, times.median,
             times.percentile_99);
}

// Returns the process's peak resident memory, in bytes.
inline std::uint64_t peak_memory() {
  rusage usage = {};
  ::getrusage(RUSAGE_SELF, &usage);
#ifdef __APPLE__
  return usage.ru_maxrss;
#else
  return usage.ru_maxrss * std::uint64_t{1024};
#endif
}

// The main() of a benchmark that needs at least one argument.
inline int run_benchmark(std::span<char*> words, const char* usage,
                         int (*run)(const std::vector<std::string>&)) {
  try {
    if (words.size() > 1) return run({words.begin() + 1, words.end()});
    std::fprintf(stderr, "Usage: %s\n", usage);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
  }
  return 1;
}

}  // namespace merels
