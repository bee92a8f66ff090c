#include "system/loop.hpp"

#include <algorithm>
#include <atomic>
#include <exception>
#include <thread>
#include <vector>

namespace merels {

void run_on_new_threads(int threads, std::size_t items, const LoopBody& body) {
  std::atomic<std::size_t> next = 0;
  std::atomic<bool> failed = false;
  std::exception_ptr failure;
  const auto work = [&] {
    try {
      for (std::size_t item = next++; item < items && !failed; item = next++) body(item);
    } catch (...) {
      if (!failed.exchange(true)) failure = std::current_exception();
    }
  };
  std::vector<std::thread> helpers;
  try {
    while (helpers.size() + 1 < std::min<std::size_t>(threads, items)) helpers.emplace_back(work);
  } catch (const std::exception&) {
    // The system allows no more threads, so those that have started do all the work.
  }
  work();
  for (std::thread& helper : helpers) helper.join();
  if (failure) std::rethrow_exception(failure);
}

void Loop::in_ranges(std::size_t items, std::size_t least,
                     const std::function<void(std::size_t first, std::size_t end)>& body) const {
  // Several ranges for each thread even out their differences.
  const std::size_t ranges = std::min<std::size_t>(items / least, threads_ > 1 ? 16 * threads_ : 1);
  if (ranges < 2) return body(0, items);
  const std::size_t length = items / ranges;
  (*this)(ranges, [&](std::size_t range) {
    body(range * length, range + 1 == ranges ? items : (range + 1) * length);
  });
}

}  // namespace merels
