#include "db/system/atomic_file.hpp"

#include <random>
#include <string>
#include <system_error>
#include <utility>
#include <vector>

#include "game/error.hpp"

namespace merels {
namespace {

std::filesystem::path folder_above(const std::filesystem::path& path) {
  return path.has_parent_path() ? path.parent_path() : ".";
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
  File file = File::create_new(temporary_path(path));
  std::filesystem::remove(file.path());
  return file;
}

AtomicFile::AtomicFile(std::filesystem::path path)
    : path_(std::move(path)), file_(File::create_new(temporary_path(path_))) {}

AtomicFile::~AtomicFile() {
  std::error_code ignored;
  if (!renamed_) std::filesystem::remove(file_.path(), ignored);
}

void AtomicFile::commit() {
  file_.sync();
  std::error_code error;
  std::filesystem::rename(file_.path(), path_, error);
  if (error) throw Error(Fault::system, "cannot write " + path_.string() + ": " + error.message());
  renamed_ = true;
  sync_folder(folder_above(path_));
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
