// Reads a text file line by line, in bounded memory.
#pragma once

#include <chrono>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "system/decoder.hpp"
#include "system/io/text_input.hpp"

namespace merels {

// UTF-16 and UTF-32 are turned into UTF-8, and the bytes of other files pass unchanged.
class LineReader {
 public:
  // A longer line is cut to this many bytes.
  static constexpr std::size_t longest_line = std::size_t{1} << 20;

  // A line that is longer than this may never end, so the input is refused.
  static constexpr std::size_t line_length_limit = std::size_t{16} << 20;

  // "-" is standard input. Throws Error if the file cannot be read. `before_waiting` is called
  // before a read that would block. It should print the answers that are due, since another program
  // may write a question and wait for its answer.
  LineReader(const std::string& path, std::function<void()> before_waiting);

  [[nodiscard]] const std::string& name() const { return input_.name(); }
  [[nodiscard]] double share_read() const { return input_.share_read(); }

  // The next line without its ending, or nothing at the end of the file. It is valid until the next
  // call.
  std::optional<std::string_view> next();

  // Whether the next line begins, or the input ends, within this time.
  [[nodiscard]] bool ready_within(std::chrono::milliseconds time) const;

 private:
  [[nodiscard]] std::chrono::milliseconds patience() const;

  TextInput input_;
  Decoder decoder_{LegacyBytes::keep};
  std::function<void()> before_waiting_;
  std::string piece_;
  std::size_t used_ = 0;  // the bytes of piece_ that next() has consumed
  std::string line_;
  std::size_t lines_read_ = 0;
  std::size_t lines_answered_ = 0;  // lines_read_ at the last call of before_waiting_
};

}  // namespace merels
