#include "system/file.hpp"

#include <utility>

#include "system/error.hpp"

namespace merels {

File::File(File&& other) noexcept
    : path_(std::move(other.path_)), descriptor_(std::exchange(other.descriptor_, no_file)) {}

File& File::operator=(File&& other) noexcept {
  std::swap(path_, other.path_);
  std::swap(descriptor_, other.descriptor_);
  return *this;
}

std::filesystem::path folder_above(const std::filesystem::path& path) {
  return path.has_parent_path() ? path.parent_path() : ".";
}

std::string text_or_nothing(const std::filesystem::path& path) {
  try {
    const File file = File::open(path);
    const Bytes bytes = file.read(0, file.size());
    return {bytes.begin(), bytes.end()};
  } catch (const Error&) {
    return {};
  }
}

}  // namespace merels
