#include "game/encoding.hpp"

#include <algorithm>
#include <array>

#include "game/error.hpp"

namespace merels {
namespace {

using namespace std::string_view_literals;

constexpr char32_t unreadable = 0xFFFD;

struct Encoding {
  std::string_view mark;
  std::size_t width;  // bytes to a unit
  bool big_endian;
};

// UTF-32 comes first, since its little-endian mark begins with that of UTF-16.
constexpr std::array<Encoding, 5> encodings = {{{"\xFF\xFE\0\0"sv, 4, false},
                                                {"\0\0\xFE\xFF"sv, 4, true},
                                                {"\xFF\xFE", 2, false},
                                                {"\xFE\xFF", 2, true},
                                                {"\xEF\xBB\xBF", 1, false}}};

// What Windows-1252 has at 0x80 to 0x9F. Its other bytes are their own code points.
constexpr std::u32string_view windows_letters =
    U"€\uFFFD‚ƒ„…†‡ˆ‰Š‹Œ\uFFFDŽ\uFFFD\uFFFD‘’“”•–—˜™š›œ\uFFFDžŸ";
static_assert(windows_letters.size() == 32);

constexpr bool is_code_point(char32_t c) { return c < 0xD800 || (c > 0xDFFF && c <= 0x10FFFF); }

char32_t unit_at(std::string_view bytes, const Encoding& encoding) {
  char32_t unit = 0;
  for (std::size_t i = 0; i < encoding.width; ++i) {
    const std::size_t byte = encoding.big_endian ? i : encoding.width - 1 - i;
    unit = unit << 8 | static_cast<unsigned char>(bytes[byte]);
  }
  return unit;
}

// Without a mark, the zero bytes around a first letter from ASCII give a wide encoding away.
Encoding encoding_of(std::string_view bytes) {
  for (const Encoding& encoding : encodings) {
    if (bytes.starts_with(encoding.mark)) return encoding;
  }
  for (const Encoding& encoding : encodings) {
    if (bytes.size() >= encoding.width && unit_at(bytes, encoding) < 0x80) return encoding;
  }
  return encodings.back();
}

// Each take_ function reads a letter and drops it from the front of `bytes`.
char32_t take_narrow(std::string_view& bytes) {
  const auto first = static_cast<unsigned char>(bytes[0]);
  const std::size_t size = first >= 0xF0 ? 4 : first >= 0xE0 ? 3 : 2;
  if (first >= 0xC0 && first < 0xF8 && bytes.size() >= size) {
    constexpr std::array<char32_t, 5> least = {0, 0, 0x80, 0x800, 0x10000};
    char32_t letter = first & 0x7FU >> size;
    std::size_t read = 1;
    for (; read < size && (bytes[read] & 0xC0) == 0x80; ++read) {
      letter = letter << 6 | (bytes[read] & 0x3F);
    }
    if (read == size && letter >= least.at(size) && is_code_point(letter)) {
      bytes.remove_prefix(size);
      return letter;
    }
  }
  bytes.remove_prefix(1);
  return first >= 0x80 && first < 0xA0 ? windows_letters[first - 0x80] : first;
}

char32_t take_wide(std::string_view& bytes, const Encoding& encoding) {
  if (bytes.size() < encoding.width) {
    throw Error(Fault::bad_input, "the text is UTF-16 or UTF-32, and ends within a letter");
  }
  char32_t letter = unit_at(bytes, encoding);
  bytes.remove_prefix(encoding.width);
  const bool pair = encoding.width == 2 && letter >> 10 == 0xD800 >> 10 && bytes.size() >= 2 &&
                    unit_at(bytes, encoding) >> 10 == 0xDC00 >> 10;
  if (pair) {
    letter = 0x10000 + ((letter & 0x3FF) << 10 | (unit_at(bytes, encoding) & 0x3FF));
    bytes.remove_prefix(2);
  }
  return is_code_point(letter) ? letter : unreadable;
}

}  // namespace

void append_utf8(std::string& text, char32_t letter) {
  constexpr std::array<char32_t, 4> leads = {0, 0xC0, 0xE0, 0xF0};
  constexpr std::array<char32_t, 3> steps = {0x80, 0x800, 0x10000};
  auto more = std::upper_bound(steps.begin(), steps.end(), letter) - steps.begin();
  text += static_cast<char>(leads.at(more) | letter >> 6 * more);
  while (more-- > 0) text += static_cast<char>(0x80 | (letter >> 6 * more & 0x3F));
}

std::string decode_text(std::string_view bytes) {
  const Encoding encoding = encoding_of(bytes);
  std::string text;
  text.reserve(bytes.size() / encoding.width);
  for (char32_t previous = 0; !bytes.empty();) {
    const char32_t letter = encoding.width == 1 ? take_narrow(bytes) : take_wide(bytes, encoding);
    if (letter == 0) throw Error(Fault::bad_input, "this is not text: it holds a zero byte");
    // Joined files have marks within them, and DOS ends a file with Ctrl-Z.
    const bool dropped = letter == 0xFEFF || letter == 0x1A || (letter == '\n' && previous == '\r');
    if (!dropped) append_utf8(text, letter == '\r' ? '\n' : letter);
    previous = letter;
  }
  return text;
}

}  // namespace merels
