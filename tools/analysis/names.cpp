#include "tools/analysis/names.hpp"

#include <array>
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

// Word processors and web pages put these where a space was typed.
constexpr std::array<std::string_view, 2> other_spaces = {"\u00A0", "\u3000"};

}  // namespace

std::string tidy_name(std::string_view name) {
  std::string spaced(name);
  for (const std::string_view space : other_spaces) {
    for (std::size_t at = 0; (at = spaced.find(space, at)) != std::string::npos;) {
      spaced.replace(at, space.size(), space.size(), ' ');
    }
  }
  std::string text;
  for (const std::string_view word : words(spaced)) {
    text.append(text.empty() ? "" : " ").append(word);
  }
  return text;
}

// The key is in capitals, since some capitals have two lower-case forms, as Σ has σ and ς. Bytes
// that are not UTF-8 are kept as they are.
std::wstring name_key(std::string_view name) {
  static const std::locale unicode(unicode_locale);
  const std::string text = tidy_name(name);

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

bool same_name(std::string_view first, std::string_view second) {
  return name_key(first) == name_key(second);
}

}  // namespace merels
