#include "system/io/line_reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "system/error.hpp"

namespace merels {

LineReader::LineReader(const std::string& path, std::function<void()> before_waiting)
    : input_(path, path == "-" ? "standard input" : path),
      before_waiting_(std::move(before_waiting)) {}

std::optional<std::string_view> LineReader::next() {
  line_.clear();
  for (std::size_t length = 0;;) {
    const std::size_t end = std::min(piece_.find('\n', used_), piece_.size());
    line_.append(piece_, used_, std::min(end - used_, longest_line - line_.size()));
    length += end - used_;
    used_ = std::min(end + 1, piece_.size());
    if (length > line_length_limit) {
      before_waiting_();  // The lines before this one still get their answers.
      refuse(fmt::format("{}, line {}: a line may have at most {} MiB, and this has over {} MiB",
                         name(), lines_read_ + 1, longest_line >> 20, line_length_limit >> 20));
    }
    if (end < piece_.size()) break;
    if (input_.at_end()) {
      if (length == 0) return std::nullopt;
      break;
    }
    if (!input_.ready_within(patience())) {
      before_waiting_();
      lines_answered_ = lines_read_;
    }
    const std::string_view bytes = input_.next_piece();
    piece_ = decoder_.decode(bytes, input_.at_end());
    used_ = 0;
  }
  ++lines_read_;
  return line_;
}

// How long the writer may pause before the lines so far are answered. Large batches are quicker by
// the line, so a busy writer should not cut them short. A millisecond for every 250 lines (an
// estimate) is about what answering them takes anyway.
std::chrono::milliseconds LineReader::patience() const {
  const std::size_t lines = lines_read_ - lines_answered_;
  return std::chrono::milliseconds(std::min<std::size_t>(1 + lines / 250, 1000));
}

bool LineReader::ready_within(std::chrono::milliseconds time) const {
  return used_ < piece_.size() || input_.at_end() || input_.ready_within(time);
}

}  // namespace merels
