#include "system/io/user.hpp"

#include <windows.h>
// The shell's header needs that of Windows before it.
#include <shellapi.h>

#include <algorithm>
#include <cctype>
#include <string_view>

#include "system/environment.hpp"

namespace merels {

std::optional<std::filesystem::path> cache_folder() {
  std::optional<std::filesystem::path> folder;
  if (const auto cache = environment("XDG_CACHE_HOME")) {
    folder = std::filesystem::path(*cache) / "merels";
  } else if (const auto local = environment("LOCALAPPDATA")) {
    folder = std::filesystem::path(*local) / "merels-cache";
  }
  std::error_code error;
  if (folder) create_directories(*folder, error);
  return error ? std::nullopt : folder;
}

// Double quotes suit both cmd and PowerShell, unless the text has a sign that one of them expands
// there. Such text is quoted for PowerShell, which also takes curved quotes for straight ones.
std::string shell_word(const std::string& text) {
  const auto plain = [](unsigned char c) {
    return std::isalnum(c) != 0 ||
           std::string_view("\\/:._-+").find(static_cast<char>(c)) != std::string_view::npos;
  };
  if (std::all_of(text.begin(), text.end(), plain)) return text;
  constexpr const char* curved_quote_start = "\xE2\x80";
  if (text.find_first_of("\"$%`") == std::string::npos &&
      text.find(curved_quote_start) == std::string::npos) {
    return '"' + text + (text.ends_with('\\') ? "\\\"" : "\"");  // a last \ would escape the quote
  }
  std::string word = "'";
  for (const char c : text) {
    word += c;
    for (const char* quote : {"'", "\u2018", "\u2019", "\u201A", "\u201B"}) {
      if (word.ends_with(quote)) word += quote;
    }
  }
  return word + "'";
}

// The call returns a number above 32 when it succeeds.
bool open_in_browser(const std::string& address) {
  HINSTANCE result = ::ShellExecuteA(nullptr, "open", address.c_str(), nullptr, nullptr, SW_SHOW);
  return reinterpret_cast<INT_PTR>(result) > 32;
}

}  // namespace merels
