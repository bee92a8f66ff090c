// Shows on a terminal how far a long batch has come.
#pragma once

#include <chrono>
#include <mutex>
#include <optional>
#include <string>

#include "system/io/progress.hpp"
#include "system/io/terminal.hpp"

namespace merels {

// Draws a bar once the rows that are waiting have taken a second. It writes nothing unless standard
// error is a terminal, since programs read a batch's messages.
class BatchProgress {
 public:
  // A new label begins a new bar. Several threads may call this at once.
  void update(const std::string& label, double share_done) {
    if (!on_terminal_) return;
    const std::lock_guard lock(mutex_);
    const auto now = std::chrono::steady_clock::now();
    if (!began_) began_ = now;
    if (now - *began_ < std::chrono::seconds(1)) return;
    if (!meter_ || label != label_) meter_.emplace(label, share_done);
    label_ = label;
    meter_->update(share_done);
  }

  // Removes the bar, which must be done before answers are printed.
  void clear() {
    meter_.reset();
    began_.reset();
  }

 private:
  bool on_terminal_ = error_screen().takes_escapes;
  std::mutex mutex_;
  std::optional<std::chrono::steady_clock::time_point> began_;
  std::string label_;
  std::optional<ProgressMeter> meter_;
};

}  // namespace merels
