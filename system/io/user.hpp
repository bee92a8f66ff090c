// The surroundings of the person who runs the program: their cache, their shell and their
// browser.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

namespace merels {

// The path of the running program, if the system tells.
inline std::optional<std::string> program_path() {
  std::error_code error;
  const std::filesystem::path path = std::filesystem::read_symlink("/proc/self/exe", error);
  return error ? std::nullopt : std::optional(path.string());
}

// The folder for what can be made again, which this creates. Nothing if it cannot be written to.
std::optional<std::filesystem::path> cache_folder();

// The text as one word of a command for this system's shell, in quotes if it needs them.
std::string shell_word(const std::string& text);

// Asks the desktop to show a web page, without waiting. Returns false if there is no way to ask.
bool open_in_browser(const std::string& address);

}  // namespace merels
