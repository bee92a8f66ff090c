#include "db/system/directory.hpp"

#include <dirent.h>

#include <cerrno>
#include <memory>
#include <string_view>

namespace merels {

PathKind path_kind(const std::filesystem::path& path) {
  std::error_code ignored;
  const std::filesystem::file_status found = status(path, ignored);
  if (!exists(found)) return PathKind::absent;
  if (is_directory(found)) return PathKind::folder;
  return is_regular_file(found) ? PathKind::regular_file : PathKind::other;
}

// The standard iterator builds a whole path for each entry. With a database's thousand files, that
// would be a sixth of the work of `merels probe`.
std::vector<std::string> list_folder(const std::filesystem::path& folder, std::error_code& error) {
  const std::unique_ptr<DIR, int (*)(DIR*)> entries(::opendir(folder.c_str()), ::closedir);
  std::vector<std::string> names;
  while (entries) {
    errno = 0;
    const dirent* const entry = ::readdir(entries.get());
    if (entry == nullptr) break;
    const std::string_view name = static_cast<const char*>(entry->d_name);
    if (name != "." && name != "..") names.emplace_back(name);
  }
  error.assign(errno, std::generic_category());
  return names;
}

void try_remove(const std::filesystem::path& path) {
  std::error_code ignored;
  std::filesystem::remove(path, ignored);
}

void try_remove_all(const std::filesystem::path& path) {
  std::error_code ignored;
  std::filesystem::remove_all(path, ignored);
}

void try_rename(const std::filesystem::path& from, const std::filesystem::path& to) {
  std::error_code ignored;
  std::filesystem::rename(from, to, ignored);
}

}  // namespace merels
