// Recognises the column headings of a batch file. They may be in any letter case, and their words
// may be joined, or separated by spaces, underscores or hyphens.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace merels {

// The parts of a position that a column can give.
enum class Field : std::uint8_t { position, moves, white, black, turn, white_hand, black_hand };
inline constexpr std::size_t field_count = 7;

// The field's heading in the manual, such as "white_hand".
std::string to_string(Field field);

// The field whose own name this is.
std::optional<Field> field_named(std::string_view heading);

// The field for which this is another usual name, such as "FEN" or "White in hand".
std::optional<Field> field_with_synonym(std::string_view heading);

// What a column may hold, as guessed from its heading. That only ever leads to a warning or an
// error.
struct Hints {
  bool position = false;
  bool moves = false;
  bool turn = false;
  bool hand = false;
  bool colour = false;  // something of one side's
  bool result = false;  // what comes after the moves, such as "final FEN"
};

Hints hints_in(std::string_view heading);

}  // namespace merels
