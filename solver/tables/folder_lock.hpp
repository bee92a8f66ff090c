// Keeps two solvers from working in one folder at once, unless both ask for shared access.
#pragma once

#include <filesystem>
#include <optional>

#include "system/file.hpp"

namespace merels {

// The lock lasts until this object or its process ends. It is taken on a file, `merels.lock`,
// because NFS grants an exclusive lock only on something that is open for writing. A holder with
// sole access removes that file at the end.
class FolderLock {
 public:
  // Makes the folder if need be. Throws Error if another solver's lock stands in the way.
  FolderLock(const std::filesystem::path& folder, Access access);
  FolderLock(const FolderLock&) = delete;
  FolderLock& operator=(const FolderLock&) = delete;
  ~FolderLock();

  // Whether no other solver can be at work. This is false with shared access, and also where no
  // lock is to be had: on a file system without locks, or in a folder that is read-only.
  [[nodiscard]] bool excludes_others() const { return access_ == Access::sole && held_; }

 private:
  Access access_;
  std::optional<File> file_;
  bool held_ = false;
};

}  // namespace merels
