#include "tools/io/decoder.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <system_error>
#include <utility>

#include "game/error.hpp"

namespace merels {
namespace {

using namespace std::string_view_literals;

// UTF-16 or UTF-32 in one byte order. `mark` is its byte-order mark.
struct WideEncoding {
  const char* name;
  std::string_view mark;

  // Without a mark, the zero bytes of a Latin first letter tell the encoding. In this pattern, 0 is
  // a zero byte and ? is any byte.
  std::string_view first_letter;

  [[nodiscard]] bool has_mark(std::string_view front) const { return front.starts_with(mark); }

  [[nodiscard]] bool has_first_letter(std::string_view front) const {
    return std::ranges::equal(first_letter, front.substr(0, first_letter.size()),
                              [](char wanted, char byte) { return wanted == '?' || byte == 0; });
  }
};

// UTF-32 comes first, since its patterns begin with those of UTF-16.
constexpr std::array<WideEncoding, 4> wide_encodings = {{{"UTF-32LE", "\xFF\xFE\0\0"sv, "?000"},
                                                         {"UTF-32BE", "\0\0\xFE\xFF"sv, "000?"},
                                                         {"UTF-16LE", "\xFF\xFE", "?0"},
                                                         {"UTF-16BE", "\xFE\xFF", "0?"}}};

const WideEncoding* find_wide_encoding(std::string_view front) {
  for (const WideEncoding& encoding : wide_encodings) {
    if (encoding.has_mark(front) || encoding.has_first_letter(front)) return &encoding;
  }
  return nullptr;
}

// Moves as much as it can from `bytes` to `text`. Returns 0, EILSEQ at a character that is not
// valid, or EINVAL at one that is unfinished.
int convert_to_utf8(iconv_t converter, std::string_view& bytes, std::string& text) {
  for (std::array<char, 1024> buffer = {};;) {
    // NOLINTNEXTLINE(cppcoreguidelines-pro-type-const-cast): iconv() only reads its input.
    char* in = const_cast<char*>(bytes.data());
    char* out = buffer.data();
    std::size_t unread = bytes.size();
    std::size_t room = buffer.size();
    const int problem = ::iconv(converter, &in, &unread, &out, &room) == SIZE_MAX ? errno : 0;
    bytes.remove_prefix(bytes.size() - unread);
    text.append(buffer.data(), out);
    if (problem != E2BIG) return problem;
  }
}

}  // namespace

// Two ASCII letters are enough, so that a short command such as "go" is not kept waiting.
bool Decoder::can_tell_encoding(std::string_view front) {
  const auto ascii = [](unsigned char byte) { return byte > 0 && byte < 0x80; };
  return front.size() >= 4 || (front.size() >= 2 && ascii(front[0]) && ascii(front[1]));
}

Decoder::Decoder(std::string_view front, LegacyBytes legacy) {
  if (const WideEncoding* wide = find_wide_encoding(front)) {
    unit_bytes_ = wide->mark.size();
    converter_ = converter_from(wide->name);
  } else if (legacy == LegacyBytes::windows_1252) {
    converter_ = converter_from("UTF-8");
    legacy_converter_ = converter_from("CP1252");
  }
}

std::string Decoder::decode(std::string_view& bytes, bool last) {
  std::string text;
  if (!converter_) {
    text = bytes;
    bytes = {};
  }
  while (bytes.size() >= unit_bytes_) {
    const int problem = convert_to_utf8(converter_.get(), bytes, text);
    if (bytes.size() < unit_bytes_ || (problem == EINVAL && !last)) break;
    std::string_view unit = bytes.substr(0, unit_bytes_);
    bytes.remove_prefix(unit_bytes_);
    if (!legacy_converter_ || convert_to_utf8(legacy_converter_.get(), unit, text) != 0) {
      text += "\uFFFD";
    }
  }
  normalise(text);
  return text;
}

// Drops a leading byte-order mark, and turns CR and CRLF into LF, even if a CRLF spans two pieces.
void Decoder::normalise(std::string& text) {
  if (text.empty()) return;
  if (std::exchange(at_start_, false) && text.starts_with(byte_order_mark)) {
    text.erase(0, byte_order_mark.size());
  }
  if (!after_cr_ && text.find('\r') == std::string::npos) return;
  std::size_t size = 0;
  for (const char c : text) {
    const bool ends_crlf = std::exchange(after_cr_, c == '\r') && c == '\n';
    if (!ends_crlf) text[size++] = c == '\r' ? '\n' : c;
  }
  text.resize(size);
}

Decoder::Converter Decoder::converter_from(const char* encoding) {
  iconv_t converter = ::iconv_open("UTF-8", encoding);
  // NOLINTNEXTLINE(cppcoreguidelines-pro-type-reinterpret-cast): the failure value is (iconv_t)-1.
  if (reinterpret_cast<std::intptr_t>(converter) == -1) {
    const std::string cause = std::generic_category().message(errno);
    throw Error(Fault::system, std::string("iconv cannot convert from ") + encoding + ": " + cause);
  }
  return {converter, ::iconv_close};
}

}  // namespace merels
