// Reads a file or standard input as text, however it was saved.
#pragma once

#include <chrono>
#include <cstdint>
#include <cstdio>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "system/decoder.hpp"

namespace merels {

// Gives the text piece by piece, through a Decoder.
class TextInput {
 public:
  // "-" is standard input. If the file cannot be read, the Error calls it `name`.
  TextInput(const std::string& path, std::string name, LegacyBytes legacy);

  [[nodiscard]] const std::string& name() const { return name_; }

  // Reads once, so it returns what a pipe holds without waiting for more. The piece may be empty.
  std::string next_piece();

  [[nodiscard]] bool at_end() const { return at_end_; }
  [[nodiscard]] bool ends_within_character() const { return at_end_ && !undecoded_.empty(); }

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
  LegacyBytes legacy_;
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_;
  std::optional<Decoder> decoder_;  // chosen when the first bytes are there
  std::string undecoded_;
  std::uint64_t bytes_read_ = 0;
  bool at_end_ = false;
};

// The functions below always give UTF-8: they read other 8-bit text as Windows-1252.

// Returns a function that gives the next piece of a file at each call, and nothing at its end. A
// call throws an Error, which does not name the file, as soon as the input proves too long or not
// to be text.
std::function<std::optional<std::string>()> text_pieces(const std::string& path,
                                                        std::size_t most_bytes);

// Decodes a whole file that is in memory. Throws Error if it is not text.
std::string decode_file(std::string_view bytes);

// Decodes a part of a line from a LineReader, which leaves 8-bit text as it is.
std::string decode_cell(std::string_view bytes);

}  // namespace merels
