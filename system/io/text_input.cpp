#include "system/io/text_input.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <system_error>
#include <utility>

#include "system/error.hpp"
#include "system/io/streams.hpp"

namespace merels {
namespace {

int keep_open(std::FILE* /*file*/) { return 0; }
int close_file(std::FILE* file) { return std::fclose(file); }

}  // namespace

TextInput::TextInput(const std::string& path, std::string name)
    : name_(std::move(name)),
      file_(path == "-" ? stdin : std::fopen(path.c_str(), "rb"),
            path == "-" ? keep_open : close_file) {
  if (!file_) fail();
}

std::string_view TextInput::next_piece() {
  const ssize_t got = ::read(::fileno(file_.get()), buffer_.data(), buffer_.size());
  if (got < 0) fail();
  bytes_read_ += got;
  at_end_ = got == 0;
  return std::string_view(buffer_).substr(0, got);
}

bool TextInput::ready_within(std::chrono::milliseconds time) const {
  return input_ready_within(file_.get(), time);
}

std::uint64_t TextInput::known_size() const { return std::max(bytes_read_, file_size()); }

double TextInput::share_read() const {
  const std::uint64_t size = file_size();
  return size == 0 ? 0 : static_cast<double>(bytes_read_) / static_cast<double>(size);
}

// Returns 0 unless the input is a regular file.
std::uint64_t TextInput::file_size() const {
  struct stat status = {};
  const bool regular = ::fstat(::fileno(file_.get()), &status) == 0 && S_ISREG(status.st_mode);
  return regular ? status.st_size : 0;
}

void TextInput::fail() const {
  const int cause = errno;
  throw Error(cause == EIO ? Fault::system : Fault::bad_input,
              "cannot read " + name_ + ": " + std::generic_category().message(cause));
}

}  // namespace merels
