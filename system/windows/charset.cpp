#include "system/charset.hpp"

#include <windows.h>

#include <algorithm>
#include <array>
#include <boost/endian/conversion.hpp>
#include <boost/locale/utf.hpp>
#include <cstring>
#include <iterator>

namespace merels {
namespace {

namespace utf = boost::locale::utf;
using boost::endian::order;

std::wstring widened(UINT code_page, std::string_view bytes) {
  std::wstring letters(bytes.size(), L'\0');
  const int size = static_cast<int>(bytes.size());
  letters.resize(::MultiByteToWideChar(code_page, 0, bytes.data(), size, letters.data(), size));
  return letters;
}

// Windows knows no UTF-32, and does not tell where a conversion failed, so this uses Boost.
template <class Unit, order byte_order = order::little>
Conversion convert_unicode(std::string_view& bytes, std::string& text) {
  while (!bytes.empty()) {
    std::array<Unit, 4 / sizeof(Unit)> units = {};  // enough for any one character
    const std::size_t count = std::min(units.size(), bytes.size() / sizeof(Unit));
    std::memcpy(units.data(), bytes.data(), count * sizeof(Unit));
    for (Unit& unit : units)
      boost::endian::conditional_reverse_inplace<byte_order, order::native>(unit);
    const Unit* next = units.data();
    const utf::code_point letter = utf::utf_traits<Unit>::decode(next, next + count);
    if (letter == utf::illegal) return Conversion::invalid;
    if (letter == utf::incomplete) return Conversion::unfinished;
    utf::utf_traits<char>::encode(letter, std::back_inserter(text));
    bytes.remove_prefix((next - units.data()) * sizeof(Unit));
  }
  return Conversion::complete;
}

Conversion convert_windows_1252(std::string_view& bytes, std::string& text) {
  for (const wchar_t letter : widened(1252, bytes)) {
    utf::utf_traits<char>::encode(letter, std::back_inserter(text));
  }
  bytes = {};
  return Conversion::complete;
}

}  // namespace

Converter converter_from(Charset charset) {
  constexpr std::array converters = {&convert_unicode<char>,
                                     &convert_unicode<char16_t>,
                                     &convert_unicode<char16_t, order::big>,
                                     &convert_unicode<char32_t>,
                                     &convert_unicode<char32_t, order::big>,
                                     &convert_windows_1252};
  return converters.at(static_cast<std::size_t>(charset));
}

}  // namespace merels
