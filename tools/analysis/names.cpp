#include "tools/analysis/names.hpp"

#include <array>
#include <string>

#include "db/system/charset.hpp"
#include "game/text.hpp"

namespace merels {
namespace {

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

// The key is in capitals, since some capitals have two lower-case forms, as Σ has σ and ς.
std::wstring name_key(std::string_view name) { return in_capitals(tidy_name(name)); }

bool same_name(std::string_view first, std::string_view second) {
  return name_key(first) == name_key(second);
}

}  // namespace merels
