// Cuts text into games that are nothing but lists of numbers, such as "[4, 13, 19, 10]".
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace merels {

// Why a list is refused if neither it nor the user says how it numbers the points.
inline constexpr const char* ambiguous_numbers =
    "a bare list of numbers is ambiguous: the format openspiel counts the points from 0, and "
    "playok from 1";

// The bytes of the list that begins the text, or 0 if none does. A list ends at its ] or with its
// line. It goes on within brackets, after a comma, and down a column of one or two numbers.
std::size_t number_list_size(std::string_view text);

// The words of one line of a list, without its brackets, separators and remarks.
std::vector<std::string> number_list_words(std::string_view line);

// Whether a line near the front of the text has a tag, a move number or a move that is no number.
bool holds_game_record(std::string_view text);

// Whether the text begins with a list, and holds no game record. Malom's positions are lists of
// numbers too, and do not count.
bool holds_only_number_lists(std::string_view text);

// Throws Error if the list has lost its end.
void check_list_closed(std::string_view list);

}  // namespace merels
