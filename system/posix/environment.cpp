#include "system/environment.hpp"

#include <pwd.h>
#include <unistd.h>

#include <array>
#include <cstdlib>

#include "system/error.hpp"

namespace merels {
namespace {

std::filesystem::path home_folder() {
  if (const std::optional<std::string> home = environment("HOME")) return *home;
  passwd entry = {};
  passwd* user = nullptr;
  std::array<char, 16384> texts = {};
  ::getpwuid_r(::getuid(), &entry, texts.data(), texts.size(), &user);
  if (user == nullptr) refuse("HOME is not set, so name a database", Remedy::name_path);
  return user->pw_dir;
}

}  // namespace

std::optional<std::string> environment(const char* variable) {
  const char* const value = std::getenv(variable);
  if (value == nullptr || *value == '\0') return std::nullopt;
  return value;
}

std::filesystem::path data_folder() {
  if (const std::optional<std::string> data = environment("XDG_DATA_HOME")) {
    return std::filesystem::path(*data) / "merels";
  }
#ifdef __APPLE__
  return home_folder() / "Library/Application Support/merels";
#else
  return home_folder() / ".local/share/merels";
#endif
}

}  // namespace merels
