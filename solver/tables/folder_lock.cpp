#include "solver/tables/folder_lock.hpp"

#include "system/atomic_file.hpp"
#include "system/directory.hpp"
#include "system/error.hpp"

namespace merels {

FolderLock::FolderLock(const std::filesystem::path& folder, Access access) : access_(access) {
  make_folders(folder);
  // The last holder may remove the file after we open it. A lock on a removed file keeps no one
  // out, so we then start again.
  constexpr int attempts = 10;
  for (int attempt = 0; attempt < attempts; ++attempt) {
    file_ = File::open_for_locking(folder / "merels.lock");
    if (!file_) return;
    const LockResult result = file_->try_lock(access);
    if (result == LockResult::busy) break;
    held_ = result == LockResult::taken;
    if (file_->still_has_its_name()) return;
  }
  throw Error(Fault::system, "another solver is at work in " + folder.string());
}

// The file is removed while we still hold its lock, so we never remove another solver's lock. One
// that has contents was not made by a solver, and stays.
FolderLock::~FolderLock() {
  std::error_code ignored;
  if (file_ && access_ == Access::sole && file_size(file_->path(), ignored) == 0) {
    try_remove(file_->path());
  }
}

}  // namespace merels
