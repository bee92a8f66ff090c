#include "system/decoder.hpp"

#include <algorithm>
#include <utility>

#include "system/error.hpp"
#include "system/spellings.hpp"

namespace merels {
namespace {

bool is_ascii(char byte) { return byte != 0 && (byte & 0x80) == 0; }

// UTF-16 and UTF-32 begin with a byte-order mark, or else with a Latin letter and its zero bytes.
// Returns nothing if more bytes are needed to tell.
std::optional<Charset> charset_of(std::string_view front, bool last) {
  // Two ASCII letters are enough, so that a short command such as "go" is not kept waiting.
  if (front.size() >= 2 && is_ascii(front[0]) && is_ascii(front[1])) return Charset::utf8;
  if (front.size() < longest_character && !last) return std::nullopt;
  const auto zeros = [&](std::size_t at, std::size_t count) {
    return front.size() >= at + count && front.find_first_not_of('\0', at) >= at + count;
  };
  const bool little_mark = front.starts_with("\xFF\xFE");
  if ((little_mark || zeros(1, 1)) && zeros(2, 2)) return Charset::utf32le;
  if (zeros(0, 2)) return Charset::utf32be;
  if (little_mark || zeros(1, 1)) return Charset::utf16le;
  return front.starts_with("\xFE\xFF") || zeros(0, 1) ? Charset::utf16be : Charset::utf8;
}

std::size_t unit_bytes(Charset charset) {
  if (charset == Charset::utf8) return 1;
  return charset == Charset::utf16le || charset == Charset::utf16be ? 2 : 4;
}

}  // namespace

std::string Decoder::decode(std::string_view piece, bool last) {
  undecoded_ += piece;
  if (!charset_) charset_ = charset_of(undecoded_, last);
  if (!charset_) return "";
  const bool as_it_is = charset_ == Charset::utf8 &&
                        (legacy_ == LegacyBytes::keep || std::ranges::all_of(undecoded_, is_ascii));
  std::string text = as_it_is ? std::exchange(undecoded_, "") : convert(*charset_, last);
  normalise(text);
  return text;
}

std::string Decoder::decode_checked(std::string_view piece, bool last) {
  std::string text = decode(piece, last);
  if (text.find('\0') != std::string::npos) refuse("this is not text: it holds a zero byte");
  if (last && !undecoded_.empty()) refuse("the text is UTF-16 or UTF-32, and ends within a letter");
  return text;
}

std::string Decoder::convert(Charset charset, bool last) {
  if (!converter_) converter_ = converter_from(charset);
  std::string text;
  std::string_view bytes = undecoded_;
  const std::size_t unit = unit_bytes(charset);
  for (;;) {
    converter_(bytes, text);
    if (bytes.size() < (last ? unit : longest_character)) break;
    std::string_view invalid = bytes.substr(0, unit);
    bytes.remove_prefix(unit);
    if (charset == Charset::utf8) {
      if (!legacy_converter_) legacy_converter_ = converter_from(Charset::windows_1252);
      legacy_converter_(invalid, text);
    }
    if (!invalid.empty()) text += "\uFFFD";
  }
  undecoded_.erase(0, undecoded_.size() - bytes.size());
  return text;
}

// Drops a leading byte-order mark, and turns CR and CRLF into LF, even if a CRLF spans two pieces.
void Decoder::normalise(std::string& text) {
  if (text.empty()) return;
  constexpr std::string_view mark = "\uFEFF";
  if (std::exchange(at_start_, false) && text.starts_with(mark)) text.erase(0, mark.size());
  if (after_cr_ || text.find('\r') != std::string::npos) {
    std::size_t size = 0;
    for (const char c : text) {
      const bool ends_crlf = std::exchange(after_cr_, c == '\r') && c == '\n';
      if (!ends_crlf) text[size++] = c == '\r' ? '\n' : c;
    }
    text.resize(size);
  }
  // Files that were joined have byte-order marks within them, and DOS ends a file with Ctrl-Z.
  if (legacy_ != LegacyBytes::keep) respell(text, "\uFEFF|\x1A", "");
}

}  // namespace merels
