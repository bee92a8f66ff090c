#include "system/environment.hpp"

#include <cstdlib>

#include "system/error.hpp"

namespace merels {

// A program that loads the library may have any code page, so getenv() need not give UTF-8.
std::optional<std::string> environment(const char* variable) {
  const wchar_t* const value = ::_wgetenv(std::filesystem::path(variable).c_str());
  if (value == nullptr || *value == L'\0') return std::nullopt;
  return std::filesystem::path(value).string();
}

// Unlike APPDATA, LOCALAPPDATA does not follow the user from one machine to another.
std::filesystem::path data_folder() {
  for (const char* variable : {"XDG_DATA_HOME", "LOCALAPPDATA"}) {
    if (const auto parent = environment(variable)) return std::filesystem::path(*parent) / "merels";
  }
  refuse("LOCALAPPDATA is not set, so name a database", Remedy::name_path);
}

}  // namespace merels
