#include "system/machine/threads.hpp"

#include <omp.h>

#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <exception>

#include "system/machine/limits.hpp"
#include "system/text.hpp"

namespace merels {

int default_threads() {
  // The variable is a list, with a number for each level of nesting.
  const char* const variable = std::getenv("OMP_NUM_THREADS");
  const std::string_view list = variable == nullptr ? "" : variable;
  const int asked = parse_integer(trimmed(list.substr(0, list.find(',')))).value_or(0);
  return std::min({asked > 0 ? asked : usable_cores(), omp_get_thread_limit(), most_threads});
}

// OpenMP ends the process if it cannot create a thread. Each reserves some 72 MiB of address space
// for its stack and its heap, and most of that space must be left to the work.
int team_size(int wanted) {
  if (wanted == 1) return 1;
  constexpr std::uint64_t space_per_thread = 256 << 20;
  static const auto most = static_cast<int>(std::clamp<std::uint64_t>(
      free_address_space() / space_per_thread, 1, omp_get_thread_limit()));
  static const int by_default = default_threads();
  return std::min(wanted == 0 ? by_default : wanted, most);
}

void parallel_for(std::size_t items, int threads,
                  const std::function<void(std::size_t item, int thread)>& work) {
  std::atomic<bool> failed = false;
  std::exception_ptr failure;
  // A loop of one item, or within another loop, starts no threads.
  const bool alone = items < 2 || omp_get_level() > 0;  // NOLINT(*DeadStores): the pragma reads it
#pragma omp parallel for schedule(dynamic) num_threads(alone ? 1 : team_size(threads))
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

Loop on_all_cores() {
  return Loop(team_size(0), [](int threads, std::size_t items, const LoopBody& body) {
    parallel_for(items, threads, [&](std::size_t item, int /*thread*/) { body(item); });
  });
}

}  // namespace merels
