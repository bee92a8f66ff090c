// The system's conversions of text between encodings.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

namespace merels {

enum class Charset : std::uint8_t { utf8, utf16le, utf16be, utf32le, utf32be, windows_1252 };

// Where a conversion stopped: at the end, or at a character that is not valid or not finished.
enum class Conversion : std::uint8_t { complete, invalid, unfinished };

// Moves as much as it can from the front of `bytes` to the end of `text`, as UTF-8.
using Converter = std::function<Conversion(std::string_view& bytes, std::string& text)>;

// Throws Error if the system lacks the encoding.
Converter converter_from(Charset charset);

}  // namespace merels
