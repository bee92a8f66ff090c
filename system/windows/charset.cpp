#include "system/charset.hpp"

#include <windows.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <utility>

namespace merels {
namespace {

// The UTF-16 of one character. It is empty or ill-formed if the bytes are no character.
std::wstring widened(Charset charset, std::string bytes) {
  std::wstring units(longest_character, L'\0');
  const int size = static_cast<int>(bytes.size());
  if (charset == Charset::utf8 || charset == Charset::windows_1252) {
    const UINT page = charset == Charset::utf8 ? CP_UTF8 : 1252;
    return units.substr(0, ::MultiByteToWideChar(page, MB_ERR_INVALID_CHARS, bytes.data(), size,
                                                 units.data(), size));
  }
  const bool utf32 = charset == Charset::utf32le || charset == Charset::utf32be;
  if (size % (utf32 ? 4 : 2) != 0) return L"";
  const bool big_endian = charset == Charset::utf16be || charset == Charset::utf32be;
  if (big_endian) std::ranges::reverse(bytes);
  std::memcpy(units.data(), bytes.data(), bytes.size());
  if (!utf32)
    return big_endian && size == 4 ? std::wstring{units[1], units[0]} : units.substr(0, size / 2);
  // Windows knows no UTF-32. A character beyond the first plane becomes two surrogates.
  const unsigned plane = units[1];
  if (plane == 0 || plane > 16) return units.substr(0, plane == 0 ? 1 : 0);
  return {static_cast<wchar_t>(0xD800 | (plane - 1) << 6 | units[0] >> 10),
          static_cast<wchar_t>(0xDC00 | (units[0] & 0x3FF))};
}

}  // namespace

// Windows does not tell where a conversion failed, so it is given one byte more at a time, until
// the bytes make a character.
Converter converter_from(Charset charset) {
  return [charset](std::string_view& bytes, std::string& text) {
    for (std::size_t size = 1; size <= std::min(bytes.size(), longest_character); ++size) {
      const std::wstring units = widened(charset, std::string(bytes.substr(0, size)));
      std::array<char, longest_character> character = {};
      const int written = ::WideCharToMultiByte(CP_UTF8, WC_ERR_INVALID_CHARS, units.data(),
                                                static_cast<int>(units.size()), character.data(),
                                                character.size(), nullptr, nullptr);
      if (written == 0) continue;
      text.append(character.data(), written);
      bytes.remove_prefix(std::exchange(size, 0));
    }
  };
}

}  // namespace merels
