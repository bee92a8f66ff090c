#include "solver/background_solve.hpp"

#include <algorithm>
#include <utility>

namespace merels {

BackgroundSolve::BackgroundSolve(SolveOptions options) {
  options.stop = &stop_;
  result_ = std::async(std::launch::async, [this, given = std::move(options)] {
    // After the last step there are still tables to write.
    const auto on_progress = [this](double share_done, const Subspace& /*finished*/) {
      share_ = std::min(share_done, 0.999);
    };
    solve(given, {.on_progress = on_progress});
  });
}

bool BackgroundSolve::is_done_within(std::chrono::milliseconds time) const {
  if (result_.wait_for(time) != std::future_status::ready) return false;
  result_.get();
  return true;
}

}  // namespace merels
