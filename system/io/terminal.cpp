#include "system/io/terminal.hpp"

#include <algorithm>
#include <array>

#include "system/environment.hpp"
#include "system/io/output.hpp"
#include "system/io/streams.hpp"
#include "system/text.hpp"

namespace merels {
namespace {

Screen screen_of(std::FILE* stream) {
  const std::optional<Terminal> terminal = terminal_of(stream);
  if (!terminal) return {};
  const bool takes_escapes = terminal->takes_escapes && environment("TERM") != "dumb";
  return {.columns = terminal->columns > 0 ? terminal->columns : 80,
          .rows = terminal->rows > 0 ? terminal->rows : 24,
          .is_terminal = true,
          .takes_escapes = takes_escapes,
          .colour = takes_escapes && !environment("NO_COLOR")};
}

// The ECMA-48 sequence that selects a style. Each one first resets the style before it.
std::string_view escape_for(Style style) {
  constexpr std::array sequences = {"\033[0m",      "\033[0;2m",    "\033[0;1m",   "\033[0;1;32m",
                                    "\033[0;1;33m", "\033[0;1;31m", "\033[0;1;36m"};
  return sequences.at(static_cast<std::size_t>(style));
}

}  // namespace

Screen output_screen() { return screen_of(stdout); }
Screen error_screen() { return screen_of(stderr); }

void print_styled(const StyledLines& lines) {
  const bool colour = output_screen().colour;
  for (const StyledLine& line : lines) {
    Style current = Style::plain;
    for (const auto& [text, style] : line) {
      if (colour && style != current) print_escape(escape_for(style));
      current = style;
      print(text);
    }
    if (colour && current != Style::plain) print_escape(escape_for(Style::plain));
    print("\n");
  }
}

std::size_t width_of(const StyledLine& line) {
  std::size_t width = 0;
  for (const StyledText& part : line) width += part.text.size();
  return width;
}

std::size_t rows_taken(const StyledLines& lines, std::size_t columns) {
  std::size_t rows = 0;
  for (const StyledLine& line : lines) {
    rows += std::max<std::size_t>(1, (width_of(line) + columns - 1) / columns);
  }
  return rows;
}

std::string wrapped(std::string_view text, std::size_t columns, std::string_view lead) {
  std::string lines;
  std::string line(lead);
  for (const std::string_view word : words(text)) {
    const bool first = line.size() == lead.size();
    if (!first && line.size() + 1 + word.size() > columns) {
      lines += line + '\n';
      line.assign(lead.size(), ' ');
    } else if (!first) {
      line += ' ';
    }
    line += word;
  }
  return lines + line + '\n';
}

std::string wrapped_message(std::string_view message, std::size_t columns) {
  if (message.size() <= columns) return std::string(message) + '\n';
  const std::size_t colon = message.find(": merels ");
  if (colon == std::string_view::npos) return wrapped(message, columns);
  return wrapped(message.substr(0, colon + 1), columns) + "  " +
         std::string(message.substr(colon + 2)) + '\n';
}

void tell_message(std::string_view message) {
  const Screen screen = error_screen();
  tell(wrapped_message(printable(message), screen.is_terminal ? screen.columns : SIZE_MAX));
}

}  // namespace merels
