#include "db/system/directory.hpp"

namespace merels {

PathKind path_kind(const std::filesystem::path& path) {
  std::error_code ignored;
  const std::filesystem::file_status found = status(path, ignored);
  if (!exists(found)) return PathKind::absent;
  if (is_directory(found)) return PathKind::folder;
  return is_regular_file(found) ? PathKind::regular_file : PathKind::other;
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
