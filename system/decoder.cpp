#include "system/decoder.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace merels {
namespace {

using namespace std::string_view_literals;

// UTF-16 or UTF-32 in one byte order. `mark` is its byte-order mark.
struct WideEncoding {
  Charset charset;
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
constexpr std::array<WideEncoding, 4> wide_encodings = {
    {{Charset::utf32le, "\xFF\xFE\0\0"sv, "?000"},
     {Charset::utf32be, "\0\0\xFE\xFF"sv, "000?"},
     {Charset::utf16le, "\xFF\xFE", "?0"},
     {Charset::utf16be, "\xFE\xFF", "0?"}}};

const WideEncoding* find_wide_encoding(std::string_view front) {
  for (const WideEncoding& encoding : wide_encodings) {
    if (encoding.has_mark(front) || encoding.has_first_letter(front)) return &encoding;
  }
  return nullptr;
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
    converter_ = converter_from(wide->charset);
  } else if (legacy == LegacyBytes::windows_1252) {
    converter_ = converter_from(Charset::utf8);
    legacy_converter_ = converter_from(Charset::windows_1252);
  }
}

std::string Decoder::decode(std::string_view& bytes, bool last) {
  std::string text;
  if (!converter_) {
    text = bytes;
    bytes = {};
  }
  while (bytes.size() >= unit_bytes_) {
    const Conversion stop = converter_(bytes, text);
    if (bytes.size() < unit_bytes_ || (stop == Conversion::unfinished && !last)) break;
    std::string_view unit = bytes.substr(0, unit_bytes_);
    bytes.remove_prefix(unit_bytes_);
    if (!legacy_converter_ || legacy_converter_(unit, text) != Conversion::complete) {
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

}  // namespace merels
