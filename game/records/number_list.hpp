// Games that are nothing but lists of numbers, such as "[4, 13, 19, 10]". PlayOK counts the points
// from 1, in rows from the top, and OpenSpiel from 0. game/notation/actions.hpp has its actions.
#pragma once

#include <cstddef>
#include <string_view>

#include "game/records/record.hpp"

namespace merels {

// Why a list is refused if neither it nor the user says how it numbers the points.
inline constexpr const char* ambiguous_numbers =
    "a bare list of numbers is ambiguous: the format openspiel counts the points from 0, and "
    "playok from 1";

// The bytes of the list that begins the text, or 0 if none does. A list ends at its ] or with its
// line. It goes on within brackets, after a comma, and down a column of one or two numbers.
std::size_t number_list_size(std::string_view text);

// Whether a line near the front of the text has a tag, a move number or a move that is no number.
bool holds_game_record(std::string_view text);

// Whether a game that was read as PlayOK's could as well be OpenSpiel's. `numbered` says that it
// has move numbers, and `typed` that it is a bare list without commas, as people type them.
bool may_be_openspiel(const Record& record, bool numbered, bool typed);

}  // namespace merels
