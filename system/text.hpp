// Small helpers for reading what people type.
#pragma once

#include <algorithm>
#include <array>
#include <charconv>
#include <concepts>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace merels {

inline constexpr std::string_view blanks = " \t\r\n";
inline constexpr std::string_view decimal_digits = "0123456789";

// A set of bytes. Searching with it is several times quicker than with string_view's
// find_first_of(), which calls memchr() for each byte of the text.
class ByteSet {
 public:
  constexpr explicit ByteSet(std::string_view members) {
    for (const unsigned char byte : members) has_[byte] = true;
  }

  [[nodiscard]] constexpr bool has(unsigned char byte) const { return has_[byte]; }

  // The index of the first member in `text`, or else the text's size.
  [[nodiscard]] constexpr std::size_t first_in(std::string_view text) const {
    std::size_t at = 0;
    while (at < text.size() && !has(text[at])) ++at;
    return at;
  }

  // How many members `text` begins with.
  [[nodiscard]] constexpr std::size_t run_in(std::string_view text) const {
    std::size_t at = 0;
    while (at < text.size() && has(text[at])) ++at;
    return at;
  }

 private:
  std::array<bool, 256> has_ = {};
};

inline constexpr ByteSet blank_bytes(blanks);

// Whether any byte passes the test. The loop never ends early, so that it can be vectorised.
bool any_byte(std::string_view text, const auto& test) {
  unsigned char found = 0;
  for (const unsigned char byte : text) found |= static_cast<unsigned char>(test(byte));
  return found != 0;
}

// Removes the first word from `text`, and returns it. It is empty if no word is left.
constexpr std::string_view take_word(std::string_view& text, const ByteSet& separators) {
  text.remove_prefix(separators.run_in(text));
  const std::string_view word(text.data(), separators.first_in(text));
  text.remove_prefix(word.size());
  return word;
}

// The runs of characters between `separators`; none is empty.
std::vector<std::string_view> words(std::string_view text, std::string_view separators = blanks);

constexpr std::string_view trimmed(std::string_view text) {
  text.remove_prefix(blank_bytes.run_in(text));
  while (!text.empty() && blank_bytes.has(text.back())) text.remove_suffix(1);
  return text;
}

constexpr char lower_case(char c) {
  return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
}

std::string lower_case(std::string_view text);

// Returns nothing unless the whole text is a decimal integer.
inline std::optional<int> parse_integer(std::string_view text) {
  int number = 0;
  const char* const end = text.data() + text.size();
  const auto [next, error] = std::from_chars(text.data(), end, number);
  if (error != std::errc() || next != end) return std::nullopt;
  return number;
}

// Appends a decimal integer. Most have one digit, which needs no string of its own.
inline void append_number(std::string& text, int number) {
  if (number >= 0 && number <= 9) {
    text += decimal_digits[number];
  } else {
    text += std::to_string(number);
  }
}

// The bytes of the UTF-8 character that `text` begins with. They are not checked.
std::string_view first_character(std::string_view text);

// Makes text safe to print on a terminal. A '?' replaces each control character but tab and LF,
// each character that changes the direction of writing, and anything that is not UTF-8.
std::string printable(std::string_view text);

// Makes a user's text fit for a message: in quotes, cut short, and without control characters.
std::string quote(std::string_view text);

// "a", "a or b" and "a, b or c", if the last word is "or".
std::string listed(const std::vector<std::string>& items, std::string_view last_word);

// A number with its noun, such as "1 stone" or "2 stones".
std::string counted(std::integral auto number, std::string_view one, std::string_view many) {
  return std::to_string(number) + " " + std::string(number == 1 ? one : many);
}

}  // namespace merels
