#include "system/source.hpp"

#include <utility>

#include "system/error.hpp"

namespace merels {

Source::Source(ReadBytes read, std::uint64_t size, std::filesystem::path name)
    : read_(std::move(read)), path_(std::move(name)), size_(size) {}

Source::Source(File file) : path_(file.path()), size_(file.size()) {
  read_ = [shared = std::make_shared<const File>(std::move(file))](
              std::uint64_t offset, std::size_t size) { return shared->read(offset, size); };
}

Source::Source(ByteSpan memory, std::filesystem::path name)
    : path_(std::move(name)), size_(memory.size()) {
  read_ = [memory](std::uint64_t offset, std::size_t size) {
    const ByteSpan bytes = memory.subspan(offset, size);
    return Bytes(bytes.begin(), bytes.end());
  };
}

Bytes Source::read(std::uint64_t offset, std::size_t size) const {
  require(offset, size);
  return read_(start_ + offset, size);
}

Source Source::part(std::uint64_t offset, std::uint64_t size, std::filesystem::path name) const {
  require(offset, size);
  Source part = *this;
  part.path_ = std::move(name);
  part.start_ += offset;
  part.size_ = size;
  return part;
}

void Source::require(std::uint64_t offset, std::uint64_t size) const {
  if (offset > size_ || size > size_ - offset) damaged(*this, "is truncated");
}

void damaged(const Source& file, const std::string& why) {
  throw Error(Fault::damaged, file.path().string() + " " + why);
}

}  // namespace merels
