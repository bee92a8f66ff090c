// Lets the readers of tables treat a file, a part of a file, memory and a callback alike.
#pragma once

#include <functional>
#include <memory>

#include "system/file.hpp"

namespace merels {

// Returns `size` bytes from `offset`, or throws an Error.
using ReadBytes = std::function<Bytes(std::uint64_t offset, std::size_t size)>;

// A range of bytes with a name. Copies share the open file, and several threads may read at once.
class Source {
 public:
  Source(ReadBytes read, std::uint64_t size, std::filesystem::path name);
  explicit Source(File file);

  // The bytes are not copied.
  Source(ByteSpan memory, std::filesystem::path name);

  // The name to use in error messages.
  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  [[nodiscard]] std::uint64_t size() const { return size_; }

  // read() copies a range and part() refers to one. Both report a range beyond the end as a
  // truncated file.
  [[nodiscard]] Bytes read(std::uint64_t offset, std::size_t size) const;
  [[nodiscard]] Source part(std::uint64_t offset, std::uint64_t size,
                            std::filesystem::path name) const;

 private:
  void require(std::uint64_t offset, std::uint64_t size) const;

  ReadBytes read_;
  std::filesystem::path path_;
  std::uint64_t start_ = 0;
  std::uint64_t size_;
};

// Throws the Error for a file whose contents cannot be right.
[[noreturn]] void damaged(const Source& file, const std::string& why);

}  // namespace merels
