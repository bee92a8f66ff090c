// Shows the progress of long work.
#pragma once

#include <chrono>
#include <cstdint>
#include <mutex>
#include <string>
#include <string_view>

namespace merels {

// Shows on standard error how far the work has come, once it has taken a second. On a terminal that
// is a bar with the time left, which goes away with the meter; anywhere else, a plain line for each
// tenth of the work.
class ProgressMeter {
 public:
  // Programs read the messages of some commands, which therefore show progress only on a terminal.
  enum class Shown : std::uint8_t { anywhere, on_terminal };

  explicit ProgressMeter(std::string label, Shown shown = Shown::anywhere);
  ProgressMeter(const ProgressMeter&) = delete;
  ProgressMeter& operator=(const ProgressMeter&) = delete;
  ProgressMeter(ProgressMeter&&) = delete;
  ProgressMeter& operator=(ProgressMeter&&) = delete;
  ~ProgressMeter();

  // `share_done` runs from 0 to 1. The call is cheap, and safe from several threads.
  void update(double share_done, std::string_view detail = {});

  // Takes the bar away until the next update, so that results can be printed on the same terminal.
  void clear();

  // The time since the meter was made.
  [[nodiscard]] double seconds() const;

 private:
  [[nodiscard]] std::string status(double share_done, std::string_view detail) const;
  void draw_bar(double share_done, std::string_view detail);

  std::string label_;
  Shown shown_;
  bool on_terminal_;
  std::chrono::steady_clock::time_point began_ = std::chrono::steady_clock::now();
  std::mutex mutex_;
  double next_drawing_ = 0;  // the value of seconds() at which the bar may be drawn again
  int tenths_shown_ = 0;
};

}  // namespace merels
