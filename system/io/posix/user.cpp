#include "system/io/user.hpp"

#include <unistd.h>

#include <algorithm>
#include <cctype>
#include <cstdlib>
#include <string_view>

#include "system/environment.hpp"

namespace merels {

std::optional<std::filesystem::path> cache_folder() {
  std::filesystem::path folder;
  if (const auto cache = environment("XDG_CACHE_HOME")) {
    folder = std::filesystem::path(*cache) / "merels";
  } else if (const auto home = environment("HOME")) {
    folder = std::filesystem::path(*home) / ".cache/merels";
  }
  std::error_code ignored;  // The call of access() below notices a failure.
  std::filesystem::create_directories(folder, ignored);
  return ::access(folder.c_str(), W_OK) == 0 ? std::optional(folder) : std::nullopt;
}

std::string shell_word(const std::string& text) {
  const auto plain = [](unsigned char c) {
    return std::isalnum(c) != 0 ||
           std::string_view("/.,_-+").find(static_cast<char>(c)) != std::string_view::npos;
  };
  if (std::all_of(text.begin(), text.end(), plain)) return text;
  std::string word = "'";
  for (const char c : text) word += c == '\'' ? std::string("'\\''") : std::string(1, c);
  return word + "'";
}

// The opener runs in the background, since it may last as long as the browser does.
bool open_in_browser(const std::string& address) {
#ifdef __APPLE__
  const std::string opener = "open";
#else
  const std::string opener = "xdg-open";
#endif
  const std::string command = "command -v " + opener + " >/dev/null && { " + opener + " " +
                              shell_word(address) + " </dev/null >/dev/null 2>&1 & }";
  return std::system(command.c_str()) == 0;
}

}  // namespace merels
