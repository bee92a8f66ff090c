#include "system/directory.hpp"

#include <chrono>
#include <thread>

#include "system/file.hpp"

namespace merels {

PathKind path_kind(const std::filesystem::path& path) {
  std::error_code ignored;
  const std::filesystem::file_status found = status(path, ignored);
  if (!exists(found)) return PathKind::absent;
  if (is_directory(found)) return PathKind::folder;
  return is_regular_file(found) ? PathKind::regular_file : PathKind::other;
}

std::error_code rename_patiently(const std::filesystem::path& from, const std::filesystem::path& to,
                                 const std::function<void()>& before_attempt) {
  constexpr std::chrono::seconds longest_pause(5);  // The pauses add up to eight seconds.
  for (std::chrono::milliseconds pause(1);; pause *= 2) {
    if (before_attempt) before_attempt();
    const std::error_code error = rename_once(from, to);
    const bool refused =
        error == std::errc::permission_denied || error == std::errc::device_or_resource_busy;
    // Windows gives the same refusal if a folder has the name, and then waiting is of no use.
    if (!refused || pause > longest_pause || path_kind(to) == PathKind::folder) return error;
    std::this_thread::sleep_for(pause);
  }
}

void try_remove(const std::filesystem::path& path) {
  std::error_code ignored;
  std::filesystem::remove(path, ignored);
}

void try_remove_empty_folder(const std::filesystem::path& path) {
  std::error_code ignored;
  if (is_directory(symlink_status(path, ignored))) try_remove(path);
}

void try_remove_all(const std::filesystem::path& path) {
  std::error_code ignored;
  std::filesystem::remove_all(path, ignored);
}

}  // namespace merels
