// Writes test input in the wide encodings.
#pragma once

#include <string>

namespace merels {

// The bytes of a UTF-16 or UTF-32 file.
template <class Unit>
std::string wide_text(const std::basic_string<Unit>& text, bool big_endian) {
  std::string bytes;
  for (const Unit unit : text) {
    for (std::size_t i = 0; i < sizeof unit; ++i) {
      bytes += static_cast<char>(unit >> 8 * (big_endian ? sizeof unit - 1 - i : i));
    }
  }
  return bytes;
}

}  // namespace merels
