#include "system/io/text_input.hpp"

#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <string_view>
#include <system_error>
#include <utility>

#include "system/error.hpp"
#include "system/io/streams.hpp"

namespace merels {
namespace {

int keep_open(std::FILE* /*file*/) { return 0; }
int close_file(std::FILE* file) { return std::fclose(file); }

// Files that were joined have byte-order marks within them, and DOS ends a file with Ctrl-Z.
std::string without_file_marks(std::string_view text) {
  std::string kept;
  while (!text.empty()) {
    const std::size_t mark = std::min(text.find(byte_order_mark), text.size());
    kept += text.substr(0, mark);
    text.remove_prefix(std::min(mark + byte_order_mark.size(), text.size()));
  }
  std::erase(kept, '\x1A');
  return kept;
}

std::string checked_text(std::string_view text, bool ends_within_character) {
  if (text.find('\0') != std::string_view::npos) refuse("this is not text: it holds a zero byte");
  if (ends_within_character) refuse("the text is UTF-16 or UTF-32, and ends within a letter");
  return without_file_marks(text);
}

}  // namespace

TextInput::TextInput(const std::string& path, std::string name, LegacyBytes legacy)
    : name_(std::move(name)),
      legacy_(legacy),
      file_(path == "-" ? stdin : std::fopen(path.c_str(), "rb"),
            path == "-" ? keep_open : close_file) {
  if (!file_) fail();
}

std::string TextInput::next_piece() {
  constexpr std::size_t piece_bytes = std::size_t{1} << 16;  // what a pipe holds on Linux
  const std::size_t kept = undecoded_.size();
  undecoded_.resize(kept + piece_bytes);
  const ssize_t got = ::read(::fileno(file_.get()), undecoded_.data() + kept, piece_bytes);
  if (got < 0) fail();
  undecoded_.resize(kept + got);
  bytes_read_ += got;
  at_end_ = got == 0;

  if (!decoder_) {
    if (!at_end_ && !Decoder::can_tell_encoding(undecoded_)) return "";
    decoder_.emplace(undecoded_, legacy_);
  }
  std::string_view bytes = undecoded_;
  std::string text = decoder_->decode(bytes, at_end_);
  undecoded_.erase(0, undecoded_.size() - bytes.size());
  return text;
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

std::string decode_cell(std::string_view bytes) {
  return without_file_marks(Decoder("", LegacyBytes::windows_1252).decode(bytes, true));
}

std::string decode_file(std::string_view bytes) {
  Decoder decoder(bytes, LegacyBytes::windows_1252);
  const std::string text = decoder.decode(bytes, true);
  return checked_text(text, !bytes.empty());
}

std::function<std::optional<std::string>()> text_pieces(const std::string& path,
                                                        std::size_t most_bytes) {
  const auto input = std::make_shared<TextInput>(path, "it", LegacyBytes::windows_1252);
  return [input, most_bytes]() -> std::optional<std::string> {
    if (input->at_end()) return std::nullopt;
    const std::string piece = input->next_piece();
    if (input->known_size() > most_bytes) {
      refuse(fmt::format("a file may have at most {} MiB", most_bytes >> 20));
    }
    return checked_text(piece, input->ends_within_character());
  };
}

}  // namespace merels
