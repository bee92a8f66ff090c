// The system's conversions of text to UTF-8.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

namespace merels {

enum class Charset : std::uint8_t { utf8, utf16le, utf16be, utf32le, utf32be, windows_1252 };

// No character has more bytes, in any of them.
inline constexpr std::size_t longest_character = 4;

// Moves characters from the front of `bytes` to the end of `text`, as UTF-8. It stops before one
// that is invalid or unfinished.
using Converter = std::function<void(std::string_view& bytes, std::string& text)>;

// Throws Error if the system lacks the encoding.
Converter converter_from(Charset charset);

}  // namespace merels
