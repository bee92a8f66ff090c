// Reports how far one stage of a verification has come.
#pragma once

#include <mutex>

#include "db/verify/verify.hpp"

namespace merels::verification {

// Call expect() for all the work first. After that, any thread may call advance().
class StageProgress {
 public:
  StageProgress(const VerifyOptions& options, VerifyStage stage)
      : options_(&options), stage_(stage) {}

  void expect(std::uint64_t work) { total_ += work; }

  void advance(std::uint64_t work) {
    const std::lock_guard lock(mutex_);
    done_ += work;
    if (options_->on_progress) {
      options_->on_progress(stage_, static_cast<double>(done_) / static_cast<double>(total_));
    }
  }

 private:
  const VerifyOptions* options_;
  VerifyStage stage_;
  std::mutex mutex_;
  std::uint64_t total_ = 0;
  std::uint64_t done_ = 0;
};

}  // namespace merels::verification
