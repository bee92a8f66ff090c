#include "system/atomic_file.hpp"

#include <optional>
#include <random>
#include <string>
#include <system_error>
#include <utility>
#include <vector>

#include "system/directory.hpp"
#include "system/error.hpp"

namespace merels {
namespace {

File create_temporary(const std::filesystem::path& path) {
  std::optional<File> nameless = File::create_nameless(path);
  return nameless ? std::move(*nameless) : File::create_new(temporary_path(path));
}

}  // namespace

// The number is random because a process id is not unique among the nodes of a cluster.
std::filesystem::path temporary_path(const std::filesystem::path& path) {
  constexpr std::size_t longest_stem = 200;  // a whole name may have 255 bytes
  std::string stem = path.filename().string();
  if (stem.size() > longest_stem) stem = "merels";
  std::random_device random;
  const std::uint64_t number = std::uniform_int_distribution<std::uint64_t>()(random);
  return path.parent_path() / (stem + "." + std::to_string(number) + partial_ending);
}

File create_scratch_file(const std::filesystem::path& path) {
  File file = create_temporary(path);
  if (file.path() != path) std::filesystem::remove(file.path());
  return file;
}

AtomicFile::AtomicFile(std::filesystem::path path)
    : path_(std::move(path)), file_(create_temporary(path_)) {
  if (file_.path() != path_) temporary_ = file_.path();
}

AtomicFile::~AtomicFile() {
  if (!temporary_.empty()) try_remove(temporary_);
}

void AtomicFile::commit(const std::function<void()>& before_replacing) {
  take_name(before_replacing);
  sync_folder(folder_above(path_));
}

void AtomicFile::take_name(const std::function<void()>& before_replacing) {
  file_.sync();
  // A nameless file can only take a name that is free, and so needs a rename to replace another.
  if (temporary_.empty() && !file_.try_name(path_)) {
    do {
      temporary_ = temporary_path(path_);
    } while (!file_.try_name(temporary_));
  }
  if (!temporary_.empty()) {
    if (const std::error_code error = rename_patiently(temporary_, path_, before_replacing)) {
      throw Error(Fault::system, "cannot write " + path_.string() + ": " + error.message());
    }
    temporary_.clear();
  }
}

void write_atomically(const std::filesystem::path& path, ByteSpan contents) {
  AtomicFile file(path);
  file.append(contents);
  file.commit();
}

// The search goes upwards, since the start of a path such as \\server\share is no folder.
void make_folders(const std::filesystem::path& folder) {
  std::error_code error;
  std::vector<std::filesystem::path> missing;
  for (auto path = folder; path.has_relative_path() && !is_directory(path, error);
       path = path.parent_path()) {
    missing.insert(missing.begin(), path);
  }
  for (const std::filesystem::path& path : missing) {
    if (create_directory(path, error)) sync_folder(folder_above(path));
    if (error) {
      throw Error(Fault::system,
                  "cannot make the folder " + folder.string() + ": " + error.message());
    }
  }
}

}  // namespace merels
