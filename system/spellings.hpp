// Finds and replaces the many ways in which people write one thing. A list of spellings has bars
// between them, as in "yes|true|on".
#pragma once

#include <algorithm>
#include <string>
#include <string_view>

namespace merels {

// What word processors put in place of a hyphen.
inline constexpr std::string_view long_dashes = "\u2011|\u2013|\u2014|\u2212";

// The first spelling that passes the test. It is empty if none does.
std::string_view find_spelling(std::string_view list, const auto& test) {
  while (!list.empty()) {
    const std::string_view spelling(list.begin(), std::find(list.begin(), list.end(), '|'));
    if (test(spelling)) return spelling;
    list.remove_prefix(std::min(spelling.size() + 1, list.size()));
  }
  return {};
}

bool is_any(std::string_view text, std::string_view list);
bool contains_any(std::string_view text, std::string_view list);
bool starts_with_any(std::string_view text, std::string_view list);
bool ends_with_any(std::string_view text, std::string_view list);

// Removes the first spelling with which the text begins, and returns whether there was one.
bool take_any(std::string_view& text, std::string_view list);

// Puts `plain` in the place of each of the spellings.
void respell(std::string& text, std::string_view list, std::string_view plain);

// Lower-case letters and digits only: "Nine Men’s Morris" becomes "ninemensmorris".
std::string letters_of(std::string_view text);

// The text with one space between its words, and none around them.
std::string single_spaced(std::string_view text);

}  // namespace merels
