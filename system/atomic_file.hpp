// Writes files so that neither a failure nor a power cut leaves a partial file under its final
// name.
#pragma once

#include <filesystem>
#include <functional>

#include "system/file.hpp"

namespace merels {

inline constexpr const char* partial_ending = ".partial";

// A name beside `path` that no other writer will choose, such as `PATH.8051734962.partial`.
std::filesystem::path temporary_path(const std::filesystem::path& path);

// Creates a file beside `path` that has no name, and so vanishes however the process ends.
File create_scratch_file(const std::filesystem::path& path);

// A file that gets its name only when it is complete and on the disk. Several writers may write to
// one name: each has its own temporary file, and the last to commit wins. Where the
// system allows it, the temporary file has no name, so that not even a killed process leaves it.
class AtomicFile {
 public:
  explicit AtomicFile(std::filesystem::path path);
  AtomicFile(const AtomicFile&) = delete;
  AtomicFile& operator=(const AtomicFile&) = delete;

  // Removes the temporary file, unless it was committed.
  ~AtomicFile();

  void append(ByteSpan bytes) { file_.append(bytes); }

  // Replaces any file of that name, and returns when the contents and the name are on the disk.
  // `before_replacing` is called at the last moment, and may throw to keep what is there.
  void commit(const std::function<void()>& before_replacing = {});

  // The same, but the name is sure to survive a power cut only after sync_folder().
  void take_name(const std::function<void()>& before_replacing = {});

 private:
  std::filesystem::path path_;
  File file_;
  std::filesystem::path temporary_;  // empty while the file has no name, and after it is renamed
};

void write_atomically(const std::filesystem::path& path, ByteSpan contents);

// Makes a folder and any that are missing above it, and returns when they are on the disk.
void make_folders(const std::filesystem::path& folder);

}  // namespace merels
