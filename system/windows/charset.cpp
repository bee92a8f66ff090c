#include "system/charset.hpp"

#include <windows.h>

#include <algorithm>
#include <array>
#include <cstring>

namespace merels {
namespace {

std::wstring from_code_page(UINT page, std::string_view bytes) {
  std::wstring units(bytes.size(), L'\0');
  const int size = static_cast<int>(bytes.size());
  units.resize(
      ::MultiByteToWideChar(page, MB_ERR_INVALID_CHARS, bytes.data(), size, units.data(), size));
  return units;
}

// Windows has no code pages for UTF-16 and UTF-32, so their units are copied.
template <class Unit>
std::basic_string<Unit> units_in(std::string_view bytes, bool big_endian) {
  if (bytes.size() % sizeof(Unit) != 0) return {};
  std::string ordered(bytes);
  for (auto at = ordered.begin(); big_endian && at != ordered.end(); at += sizeof(Unit)) {
    std::reverse(at, at + sizeof(Unit));
  }
  std::basic_string<Unit> units(bytes.size() / sizeof(Unit), 0);
  std::memcpy(units.data(), ordered.data(), ordered.size());
  return units;
}

// The UTF-16 of one character. It is empty or ill-formed if the bytes are no character.
std::wstring widened(Charset charset, std::string_view bytes) {
  if (charset == Charset::utf8) return from_code_page(CP_UTF8, bytes);
  if (charset == Charset::windows_1252) return from_code_page(1252, bytes);
  if (charset == Charset::utf16le || charset == Charset::utf16be) {
    return units_in<wchar_t>(bytes, charset == Charset::utf16be);
  }
  const std::u32string point = units_in<char32_t>(bytes, charset == Charset::utf32be);
  if (point.empty() || point[0] > 0x10FFFF) return {};
  if (point[0] <= 0xFFFF) return {static_cast<wchar_t>(point[0])};
  const char32_t beyond = point[0] - 0x10000;  // Each of two surrogates holds ten of its bits.
  return {static_cast<wchar_t>(0xD800 | beyond >> 10),
          static_cast<wchar_t>(0xDC00 | (beyond & 0x3FF))};
}

}  // namespace

// Windows does not tell where a conversion failed, so it is given one byte more at a time, until
// the bytes make a character.
Converter converter_from(Charset charset) {
  return [charset](std::string_view& bytes, std::string& text) {
    for (std::size_t size = 1; size <= std::min(bytes.size(), longest_character); ++size) {
      const std::wstring units = widened(charset, bytes.substr(0, size));
      std::array<char, longest_character> character = {};
      const int written = ::WideCharToMultiByte(CP_UTF8, WC_ERR_INVALID_CHARS, units.data(),
                                                static_cast<int>(units.size()), character.data(),
                                                character.size(), nullptr, nullptr);
      if (written == 0) continue;
      text.append(character.data(), written);
      bytes.remove_prefix(size);
      size = 0;
    }
  };
}

}  // namespace merels
