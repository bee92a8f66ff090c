#include "tools/analysis/names.hpp"

#include <cwchar>
#include <locale>
#include <string>

#include "game/text.hpp"

namespace merels {
namespace {

// The user's locale may be plain ASCII, and names must match in the same way everywhere.
#ifdef __APPLE__
constexpr const char* unicode_locale = "en_US.UTF-8";
#else
constexpr const char* unicode_locale = "C.UTF-8";
#endif

// The name in capitals, since some capitals have two lower-case forms, as Σ has σ and ς. Bytes that
// are not UTF-8 are kept as they are.
std::wstring in_capitals(std::string_view name) {
  static const std::locale unicode(unicode_locale);
  std::string text;
  for (const std::string_view word : words(name)) text.append(word).append(" ");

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

}  // namespace

bool same_name(std::string_view first, std::string_view second) {
  return in_capitals(first) == in_capitals(second);
}

}  // namespace merels
