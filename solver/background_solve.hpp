// A solve that runs beside the caller's own work.
#pragma once

#include <atomic>
#include <chrono>
#include <future>

#include "solver/solve.hpp"

namespace merels {

// Each solve has a new thread, because OpenMP's threads belong to the one that first uses them:
// they end with it, and a forked child would wait for ever for those of its parent.
class BackgroundSolve {
 public:
  explicit BackgroundSolve(SolveOptions options);
  BackgroundSolve(const BackgroundSolve&) = delete;
  BackgroundSolve& operator=(const BackgroundSolve&) = delete;

  // Stops the solve, and waits for its thread.
  ~BackgroundSolve() { stop_ = true; }

  // Whether it ends within this time. If it has failed, this throws its error.
  [[nodiscard]] bool is_done_within(std::chrono::milliseconds time) const;

  // From 0 to just under 1.
  [[nodiscard]] double share_done() const { return share_; }

 private:
  std::atomic<bool> stop_ = false;
  std::atomic<double> share_ = 0;
  std::shared_future<void> result_;  // Its destructor waits, so it is the last member.
};

}  // namespace merels
