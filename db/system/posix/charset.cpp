#include "db/system/charset.hpp"

#include <iconv.h>

#include <array>
#include <cerrno>
#include <cwchar>
#include <locale>
#include <memory>
#include <system_error>
#include <type_traits>

#include "game/error.hpp"

namespace merels {
namespace {

// The user's locale may be plain ASCII, and capitals must be the same everywhere.
#ifdef __APPLE__
constexpr const char* unicode_locale = "en_US.UTF-8";
#else
constexpr const char* unicode_locale = "C.UTF-8";
#endif

Conversion convert(iconv_t converter, std::string_view& bytes, std::string& text) {
  for (std::array<char, 1024> buffer = {};;) {
    // NOLINTNEXTLINE(cppcoreguidelines-pro-type-const-cast): iconv() only reads its input.
    char* in = const_cast<char*>(bytes.data());
    char* out = buffer.data();
    std::size_t unread = bytes.size();
    std::size_t room = buffer.size();
    const int problem = ::iconv(converter, &in, &unread, &out, &room) == SIZE_MAX ? errno : 0;
    bytes.remove_prefix(bytes.size() - unread);
    text.append(buffer.data(), out);
    if (problem == 0) return Conversion::complete;
    if (problem != E2BIG) return problem == EINVAL ? Conversion::unfinished : Conversion::invalid;
  }
}

}  // namespace

Converter converter_from(Charset charset) {
  constexpr std::array names = {"UTF-8", "UTF-16LE", "UTF-16BE", "UTF-32LE", "UTF-32BE", "CP1252"};
  const char* const name = names.at(static_cast<std::size_t>(charset));
  iconv_t opened = ::iconv_open("UTF-8", name);
  // NOLINTNEXTLINE(cppcoreguidelines-pro-type-reinterpret-cast): the failure value is (iconv_t)-1.
  if (reinterpret_cast<std::intptr_t>(opened) == -1) {
    const std::string cause = std::generic_category().message(errno);
    throw Error(Fault::system, std::string("iconv cannot convert from ") + name + ": " + cause);
  }
  const std::shared_ptr<std::remove_pointer_t<iconv_t>> converter(opened, ::iconv_close);
  return [converter](std::string_view& bytes, std::string& text) {
    return convert(converter.get(), bytes, text);
  };
}

// Bytes that are not UTF-8 are kept as they are.
std::wstring in_capitals(std::string_view text) {
  static const std::locale unicode(unicode_locale);
  std::wstring letters(text.size(), L'\0');
  std::mbstate_t state = {};
  const char* read = nullptr;
  wchar_t* written = nullptr;
  const char* const end = text.data() + text.size();
  std::use_facet<std::codecvt<wchar_t, char, std::mbstate_t>>(unicode).in(
      state, text.data(), end, read, letters.data(), letters.data() + letters.size(), written);
  std::use_facet<std::ctype<wchar_t>>(unicode).toupper(letters.data(), written);
  letters.resize(written - letters.data());
  return letters.append(read, end);
}

}  // namespace merels
