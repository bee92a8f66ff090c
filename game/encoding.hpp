// Text as editors and apps really save it.
#pragma once

#include <string>
#include <string_view>

#include "game/text.hpp"

namespace merels {

// Valid UTF-8 with LF line endings, from UTF-8, UTF-16 or UTF-32 with or without a byte-order mark.
// A byte that is not UTF-8 is read as Windows-1252, which includes Latin-1. Throws Error for data
// that is not text.
std::string decode_text(std::string_view bytes);

void append_utf8(std::string& text, char32_t letter);

}  // namespace merels
