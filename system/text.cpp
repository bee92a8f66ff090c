#include "system/text.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace merels {
namespace {

// UTF-8 sorts as its code points do, so a range of characters is a range of strings.
using CharacterRange = std::pair<std::string_view, std::string_view>;

// Everything but C0, DEL, C1, surrogates, the line and paragraph separators (U+2028, U+2029), and
// the bidirectional controls (U+061C, U+200E, U+200F, U+202A to U+202E, U+2066 to U+2069). Both
// ends of a range have the same number of bytes.
constexpr std::array<CharacterRange, 10> printable_ranges = {{{" ", "~"},
                                                              {"\t", "\n"},
                                                              {"\u00A0", "\u061B"},
                                                              {"\u061D", "\u07FF"},
                                                              {"\u0800", "\u200D"},
                                                              {"\u2010", "\u2027"},
                                                              {"\u202F", "\u2065"},
                                                              {"\u206A", "\uD7FF"},
                                                              {"\uE000", "\uFFFF"},
                                                              {"\U00010000", "\U0010FFFF"}}};

bool continues_character(char byte) { return (byte & 0xC0) == 0x80; }

bool is_printable(std::string_view character) {
  return std::ranges::any_of(printable_ranges, [&](const CharacterRange& range) {
    return character.size() == range.first.size() && character >= range.first &&
           character <= range.second;
  });
}

}  // namespace

std::vector<std::string_view> words(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> list;
  const ByteSet set(separators);
  for (std::string_view word = take_word(text, set); !word.empty(); word = take_word(text, set)) {
    list.push_back(word);
  }
  return list;
}

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) c = lower_case(c);
  return lower;
}

std::string_view first_character(std::string_view text) {
  if (text.empty() || (text[0] & 0x80) == 0) return text.substr(0, 1);
  return {text.begin(), std::find_if_not(text.begin() + 1, text.end(), continues_character)};
}

std::string printable(std::string_view text) {
  std::string shown;
  while (!text.empty()) {
    const std::string_view character = first_character(text);
    shown += is_printable(character) ? character : "?";
    text.remove_prefix(character.size());
  }
  return shown;
}

std::string quote(std::string_view text) {
  constexpr std::size_t longest = 60;
  std::size_t size = std::min(text.size(), longest);
  // Never cut within a UTF-8 character.
  while (size > 0 && size < text.size() && continues_character(text[size])) --size;
  std::string shown(text.substr(0, size));
  std::replace_if(
      shown.begin(), shown.end(), [](unsigned char c) { return c < ' ' || c == 0x7F; }, '?');
  return "'" + shown + (size < text.size() ? "...'" : "'");
}

std::string listed(const std::vector<std::string>& items, std::string_view last_word) {
  const std::string before_last = " " + std::string(last_word) + " ";
  std::string text;
  for (std::size_t i = 0; i < items.size(); ++i) {
    if (i > 0) text += i + 1 == items.size() ? before_last : ", ";
    text += items[i];
  }
  return text;
}

}  // namespace merels
