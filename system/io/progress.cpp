#include "system/io/progress.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "system/io/output.hpp"
#include "system/io/terminal.hpp"

namespace merels {
namespace {

constexpr std::string_view clear_line = "\r\033[K";

// Shares are sums of fractions, and may fall just short of a round figure.
int parts_done(double share, int parts) { return static_cast<int>(share * parts + 1e-6); }

}  // namespace

ProgressMeter::ProgressMeter(std::string label, Shown shown)
    : label_(std::move(label)), shown_(shown), on_terminal_(error_screen().takes_escapes) {}

ProgressMeter::~ProgressMeter() {
  if (next_drawing_ > 0) tell_escape(clear_line);
}

void ProgressMeter::update(double share_done, std::string_view detail) {
  if ((shown_ == Shown::on_terminal && !on_terminal_) || seconds() < 1) return;
  share_done = std::clamp(share_done, 0.0, 1.0);
  const std::lock_guard lock(mutex_);
  if (on_terminal_) {
    if (seconds() >= next_drawing_) draw_bar(share_done, detail);
  } else if (parts_done(share_done, 10) > tenths_shown_) {
    tenths_shown_ = parts_done(share_done, 10);
    tell(fmt::format("{}: {}\n", label_, status(share_done, detail)));
  }
}

void ProgressMeter::clear() {
  const std::lock_guard lock(mutex_);
  if (next_drawing_ > 0) tell_escape(clear_line);
}

double ProgressMeter::seconds() const {
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - began_).count();
}

std::string ProgressMeter::status(double share_done, std::string_view detail) const {
  const int percent = parts_done(share_done, 100);
  std::string text = fmt::format("{:3}% in {}", percent, time_text(seconds()));
  // An estimate from less than 0.2% of the work would be mostly noise.
  if (share_done >= 0.002 && percent < 100) {
    text += fmt::format(", about {} left", time_text(seconds() * (1 - share_done) / share_done));
  }
  return detail.empty() ? text : fmt::format("{} ({})", text, detail);
}

void ProgressMeter::draw_bar(double share_done, std::string_view detail) {
  constexpr int width = 20;
  next_drawing_ = seconds() + 0.1;
  const std::string line =
      fmt::format("{} [{:.<{}}] {}", label_, std::string(parts_done(share_done, width), '#'), width,
                  status(share_done, detail));
  // The line is cut to the terminal's width, since one that wraps could not be drawn over.
  tell_escape(clear_line);
  tell(line.substr(0, error_screen().columns - 1));
}

}  // namespace merels
