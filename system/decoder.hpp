// Turns the bytes of a text file into UTF-8.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "system/charset.hpp"

namespace merels {

inline constexpr std::string_view byte_order_mark = "\uFEFF";

// What becomes of the bytes of an 8-bit file that are not UTF-8.
enum class LegacyBytes : std::uint8_t {
  keep,          // for text that is only written back, so that every 8-bit encoding survives
  windows_1252,  // for text that must be UTF-8; this encoding includes Latin-1
};

// Decodes a file piece by piece. Lines may end in LF, CRLF or CR, and come out with LF. A leading
// byte-order mark is dropped.
class Decoder {
 public:
  // Whether a file's first bytes are enough to tell its encoding.
  static bool can_tell_encoding(std::string_view front);

  // Chooses among UTF-8, UTF-16 and UTF-32, with or without a byte-order mark.
  Decoder(std::string_view front, LegacyBytes legacy);

  // Converts `bytes` and drops them from the view, except for an unfinished character at the end. A
  // character that is not valid becomes U+FFFD. `last` says that no more bytes will follow.
  std::string decode(std::string_view& bytes, bool last);

 private:
  void normalise(std::string& text);

  bool at_start_ = true;
  bool after_cr_ = false;
  std::size_t unit_bytes_ = 1;
  Converter converter_;  // empty if the bytes are kept as they are
  Converter legacy_converter_;
};

}  // namespace merels
