// Lays text out for a terminal: its size, colours, and the wrapping of lines.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace merels {

// The room that text has. The defaults are those of a file or a pipe.
struct Screen {
  std::size_t columns = 80;
  std::size_t rows = SIZE_MAX;
  bool is_terminal = false;
  bool takes_escapes = false;  // a terminal whose TERM is not "dumb"
  bool colour = false;         // it takes escapes, and NO_COLOR is not set
};

// Where standard output and standard error lead.
Screen output_screen();
Screen error_screen();

// A style only stresses what the words already say, so nothing is lost without colour.
enum class Style : std::uint8_t { plain, faint, bold, green, yellow, red, cyan };

struct StyledText {
  std::string text;
  Style style = Style::plain;
};

using StyledLine = std::vector<StyledText>;  // without a line ending
using StyledLines = std::vector<StyledLine>;

// Prints to standard output, with the styles if output_screen() has colour.
void print_styled(const StyledLines& lines);

// The width in columns. A byte counts as a column, which can only overestimate for text beyond
// ASCII.
std::size_t width_of(const StyledLine& line);

// The rows that the lines take on a terminal, which continues a long line on the next row.
std::size_t rows_taken(const StyledLines& lines, std::size_t columns);

// Breaks `text` at spaces into lines of at most `columns`, each with a line ending. The first line
// begins with `lead`, and the others are indented by as much. A word is never split.
std::string wrapped(std::string_view text, std::size_t columns, std::string_view lead = "");

// Wraps a message. If it ends with a command, as in "...; make it with: merels solve", the command
// gets a line of its own and stays whole, so that it can be copied.
std::string wrapped_message(std::string_view message, std::size_t columns);

// Writes a message and a line ending to standard error, wrapped if that is a terminal.
void tell_message(std::string_view message);

}  // namespace merels
