// Small helpers for reading what people type.
#pragma once

#include <concepts>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace merels {

inline constexpr std::string_view blanks = " \t\r\n";
inline constexpr std::string_view decimal_digits = "0123456789";

// The runs of characters between `separators`; none is empty.
std::vector<std::string_view> words(std::string_view text, std::string_view separators = blanks);

std::string_view trimmed(std::string_view text);
std::string lower_case(std::string_view text);

// Returns nothing unless the whole text is a decimal integer.
std::optional<int> parse_integer(std::string_view text);

// The bytes of the UTF-8 character that `text` begins with. They are not checked.
std::string_view first_character(std::string_view text);

// Makes text safe to print on a terminal. A '?' replaces each control character but tab and LF,
// each character that changes the direction of writing, and anything that is not UTF-8.
std::string printable(std::string_view text);

// Makes a user's text fit for a message: in quotes, cut short, and without control characters.
std::string quote(std::string_view text);

// A number with its noun, such as "1 stone" or "2 stones".
std::string counted(std::integral auto number, std::string_view one, std::string_view many) {
  return std::to_string(number) + " " + std::string(number == 1 ? one : many);
}

}  // namespace merels
