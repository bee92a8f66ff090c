#include "db/system/source.hpp"

#include <utility>

#include "game/error.hpp"

namespace merels {

Source::Source(File file)
    : file_(std::make_shared<const File>(std::move(file))),
      path_(file_->path()),
      size_(file_->size()) {}

Source::Source(ByteSpan memory, std::filesystem::path name)
    : memory_(memory), path_(std::move(name)), size_(memory.size()) {}

Bytes Source::read(std::uint64_t offset, std::size_t size) const {
  require(offset, size);
  if (file_) return file_->read(start_ + offset, size);
  const ByteSpan bytes = memory_.subspan(start_ + offset, size);
  return {bytes.begin(), bytes.end()};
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
