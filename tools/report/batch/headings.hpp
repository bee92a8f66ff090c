// Recognises the column headings of a batch file.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace merels {

// The parts of a position that a column can give.
enum class Field : std::uint8_t { position, moves, white, black, turn, white_hand, black_hand };

// The field's heading in the manual, such as "white_hand".
std::string to_string(Field field);

// A heading in any letter case, whose words are joined or separated by spaces, underscores or
// hyphens.
class Heading {
 public:
  explicit Heading(std::string_view text);

  // The field whose own name this is.
  [[nodiscard]] std::optional<Field> field() const;

  // The field for which this is another usual name, such as "FEN" or "White in hand".
  [[nodiscard]] std::optional<Field> synonym_of() const;

  // Guesses from the words in a heading. They only ever lead to a warning or an error.
  [[nodiscard]] bool suggests_position() const;
  [[nodiscard]] bool suggests_moves() const;
  [[nodiscard]] bool suggests_turn() const;
  [[nodiscard]] bool suggests_hand() const;
  [[nodiscard]] bool suggests_colour() const;
  [[nodiscard]] bool suggests_result() const;  // the position after the moves, such as "final FEN"

 private:
  // Whether the heading has any word of a space-separated list, as a whole word or as a substring.
  [[nodiscard]] bool has_word(std::string_view list) const;
  [[nodiscard]] bool has_part(std::string_view list) const;

  std::string words_;   // "white in hand"
  std::string joined_;  // "whiteinhand"
};

}  // namespace merels
