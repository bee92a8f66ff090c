// Tells moves from the other text that files hold: titles, settings, positions and other formats.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "game/records/record.hpp"

namespace merels {

// How readily a line is taken for prose: if moves are few among its words, if it has any other
// word, or even if it has none. A line with a result is always judged in the first way.
enum class Doubt : std::uint8_t { none, any_word, any_line };

// How many bytes at the front of `text` are prose: 0 if its first line holds moves, the part before
// "1." in "Round 3: 1. d6 f4", and otherwise the whole line.
std::size_t prose_size(std::string_view text, Doubt doubt = Doubt::none);

// True of "d6" and "15-3x14", and of slips such as "z9", which must be reported and not skipped.
bool shaped_like_move(std::string_view word);

// How many words of a line are the names of points.
int points_named_in(std::string_view line);

// Whether a line holds a whole board, in our notations or in those of other programs.
bool holds_position(std::string_view line);

// Whether a line opens or closes a block of code in Markdown.
bool is_fence(std::string_view line);

// Whether a line is a fence, or a row of symbols such as "-----".
bool is_decoration(std::string_view line);

// Whether a line between the games of another program's file can be skipped without loss: it is
// blank, a comment, or words that state no move, position or rule.
bool is_title(std::string_view line);

// The setting in a line such as "MayFly = false" or "Variant: Morabaraba".
std::optional<Tag> setting_in(std::string_view line, int line_number);

// "White", "Black", "Result" or "Site" for these names in several languages, and otherwise empty.
std::string english_tag_name(std::string_view name);

// The tags of a line that people write in place of them, such as "White: Ada, Black: Bo".
std::vector<Tag> header_tags(std::string_view line, int line_number = 0);

bool names_player(const std::vector<Tag>& tags);

// What a file that begins with `text` is, such as "JSON". Empty if it may be a game record.
std::string_view other_format(std::string_view text);

// Whether `text` begins with several numbers in square brackets.
bool begins_numbers_in_brackets(std::string_view text);

}  // namespace merels
