// Lets the same code run on all cores in the program, and on as many as the caller of libmerels
// asks for.
#pragma once

#include <cstddef>
#include <functional>

namespace merels {

inline constexpr int most_threads = 4096;

using LoopBody = std::function<void(std::size_t item)>;

// Receives the share of some work that is done, from 0 to 1. Any thread may call it.
using ReportShare = std::function<void(double share_done)>;

// Reports the progress of a part of the work, which runs from one share of it to another.
inline ReportShare part_of(const ReportShare& whole, double from, double to) {
  if (!whole) return {};
  return [whole, from, to](double share) { whole(from + share * (to - from)); };
}

// Its threads end with the call, so none is missed in the child after a fork.
void run_on_new_threads(int threads, std::size_t items, const LoopBody& body);

// Shares work among some threads. The first exception stops the work and is thrown again.
class Loop {
 public:
  using Run = void (*)(int threads, std::size_t items, const LoopBody& body);

  constexpr explicit Loop(int threads, Run run = run_on_new_threads)
      : threads_(threads), run_(run) {}

  [[nodiscard]] int threads() const { return threads_; }

  // Calls body(item) for each item below `items`, in any order.
  void operator()(std::size_t items, const LoopBody& body) const { run_(threads_, items, body); }

  // The same for items that are too small to hand out singly. `least` of them are worth a thread.
  void in_ranges(std::size_t items, std::size_t least,
                 const std::function<void(std::size_t first, std::size_t end)>& body) const;

 private:
  int threads_;
  Run run_;
};

inline constexpr Loop on_this_thread(1);

}  // namespace merels
