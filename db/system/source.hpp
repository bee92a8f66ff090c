#pragma once

#include <memory>

#include "db/system/file.hpp"

namespace merels {

// Bytes to read: a file, a part of one, or memory. Safe from several threads.
class Source {
 public:
  explicit Source(File file);

  // The bytes are not copied.
  Source(ByteSpan memory, std::filesystem::path name);

  // What messages call it.
  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  [[nodiscard]] std::uint64_t size() const { return size_; }

  // Beyond the end, these two throw the Error for a truncated file.
  [[nodiscard]] Bytes read(std::uint64_t offset, std::size_t size) const;
  [[nodiscard]] Source part(std::uint64_t offset, std::uint64_t size,
                            std::filesystem::path name) const;

 private:
  void require(std::uint64_t offset, std::uint64_t size) const;

  std::shared_ptr<const File> file_;  // null for memory
  ByteSpan memory_;
  std::filesystem::path path_;
  std::uint64_t start_ = 0;
  std::uint64_t size_;
};

// Throws the Error for a file whose contents cannot be right.
[[noreturn]] void damaged(const Source& file, const std::string& why);

}  // namespace merels
