// Reads a file or standard input piece by piece.
#pragma once

#include <chrono>
#include <cstdint>
#include <cstdio>
#include <memory>
#include <string>
#include <string_view>

namespace merels {

class TextInput {
 public:
  // "-" is standard input. If the file cannot be read, the Error calls it `name`.
  TextInput(const std::string& path, std::string name);

  [[nodiscard]] const std::string& name() const { return name_; }

  // Reads once, so it returns what a pipe holds without waiting for more. The piece is not
  // decoded, and is valid until the next call.
  std::string_view next_piece();

  [[nodiscard]] bool at_end() const { return at_end_; }

  // Whether next_piece() has something to read, now or within this time.
  [[nodiscard]] bool ready_within(std::chrono::milliseconds time) const;

  // The bytes that the input is known to have: a file's size, or what a pipe has given so far.
  [[nodiscard]] std::uint64_t known_size() const;

  // The share of a file that has been read, from 0 to 1. It is 0 for a pipe, whose size is unknown.
  [[nodiscard]] double share_read() const;

 private:
  [[nodiscard]] std::uint64_t file_size() const;
  [[noreturn]] void fail() const;

  std::string name_;
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_;
  std::string buffer_ = std::string(std::size_t{1} << 16, 0);  // what a pipe holds on Linux
  std::uint64_t bytes_read_ = 0;
  bool at_end_ = false;
};

}  // namespace merels
