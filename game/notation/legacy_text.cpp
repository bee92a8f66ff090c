#include "game/notation/legacy_text.hpp"

#include <algorithm>
#include <array>

#include "system/text.hpp"

namespace merels {
namespace {

std::string from_windows_1252(unsigned char byte) {
  // These are the bytes 0x80 to 0x9F, five of which are undefined.
  constexpr std::array<std::string_view, 32> characters = {
      "€", "\uFFFD", "‚",      "ƒ", "„",      "…",      "†", "‡",      "ˆ", "‰", "Š",
      "‹", "Œ",      "\uFFFD", "Ž", "\uFFFD", "\uFFFD", "‘", "’",      "“", "”", "•",
      "–", "—",      "˜",      "™", "š",      "›",      "œ", "\uFFFD", "ž", "Ÿ"};
  if (byte < 0xA0) return std::string(characters.at(byte - 0x80));
  // A higher byte is its own code point, which UTF-8 writes as 110000xx 10xxxxxx.
  return {static_cast<char>(0xC0 | byte >> 6), static_cast<char>(0x80 | (byte & 0x3F))};
}

}  // namespace

std::string decode_legacy_text(std::string_view bytes) {
  std::string text;
  text.reserve(bytes.size());
  while (!bytes.empty()) {
    const std::string_view character = first_character(bytes);
    if (character.empty()) {
      text += from_windows_1252(bytes[0]);
    } else if (character == "\r") {
      if (!bytes.starts_with("\r\n")) text += '\n';
    } else if (character != "\uFEFF" && character != "\x1A") {
      text += character;
    }
    bytes.remove_prefix(std::max<std::size_t>(character.size(), 1));
  }
  return text;
}

}  // namespace merels
