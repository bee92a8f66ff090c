#include "tools/csv.hpp"

#include <algorithm>

#include "game/text.hpp"

namespace merels {
namespace {

constexpr std::size_t most_title_lines = 100;
constexpr std::size_t most_lines_in_row = 100;
constexpr char no_separator = '\n';  // occurs only within quotes

enum class Quotes : std::uint8_t { sound, unclosed, stray };

// Moves a quoted cell from the front of `text`, which is just past the opening quote, to `cell`.
bool take_quoted(std::string_view& text, std::string& cell) {
  for (std::size_t end = text.find('"'); end != std::string_view::npos; end = text.find('"')) {
    cell += text.substr(0, end);
    text.remove_prefix(end + 1);
    if (!text.starts_with('"')) return true;
    cell += '"';
    text.remove_prefix(1);
  }
  cell += text;
  return false;
}

Quotes split(std::string_view text, char separator, Cells& cells) {
  cells.clear();
  for (Quotes quotes = Quotes::sound;;) {
    std::string& cell = cells.emplace_back();
    const std::size_t first = text.find_first_not_of(' ');
    const bool quoted = first != std::string_view::npos && text[first] == '"';
    if (quoted) {
      text.remove_prefix(first + 1);
      if (!take_quoted(text, cell)) return quotes == Quotes::sound ? Quotes::unclosed : quotes;
    }
    const std::size_t end = text.find(separator);
    if (const std::string_view rest = text.substr(0, end); !quoted || !trimmed(rest).empty()) {
      cell += rest;
      if (quoted) quotes = Quotes::stray;
    }
    if (end == std::string_view::npos) return quotes;
    text.remove_prefix(end + 1);
  }
}

bool blank(const Cells& cells) {
  return std::all_of(cells.begin(), cells.end(),
                     [](const std::string& cell) { return trimmed(cell).empty(); });
}

}  // namespace

std::optional<Cells> CsvReader::find_header(const std::function<bool(const Cells&)>& is_header) {
  for (; peek(0) != nullptr && lines_dropped_ < most_title_lines; drop(1)) {
    for (const char separator : {',', ';', '\t', '|'}) {
      separator_ = separator;
      const auto [row, lines] = peek_row();
      if (!row.problem.empty() || !is_header(row.cells)) continue;
      drop(lines);
      // Nobody quotes the commas in a list with one column.
      if (row.cells.size() == 1) separator_ = no_separator;
      return row.cells;
    }
  }
  return std::nullopt;
}

std::optional<CsvRow> CsvReader::next() {
  while (peek(0) != nullptr) {
    auto [row, lines] = peek_row();
    // With one column, only its quotes tell an empty cell from a blank line.
    const bool empty_cell = separator_ == no_separator && ahead_.front() == "\"\"";
    drop(lines);
    if (empty_cell || !blank(row.cells)) return std::move(row);
  }
  return std::nullopt;
}

const std::string* CsvReader::peek(std::size_t ahead) {
  while (ahead_.size() <= ahead) {
    std::optional<std::string> line = lines_.next();
    if (!line) return nullptr;
    ahead_.push_back(std::move(*line));
  }
  return &ahead_[ahead];
}

void CsvReader::drop(std::size_t lines) {
  ahead_.erase(ahead_.begin(), ahead_.begin() + static_cast<std::ptrdiff_t>(lines));
  lines_dropped_ += lines;
}

std::pair<CsvRow, std::size_t> CsvReader::peek_row() {
  CsvRow row = {.line = lines_dropped_ + 1};
  std::string text = ahead_.front();
  std::size_t lines = 1;
  Quotes quotes = split(text, separator_, row.cells);
  while (quotes == Quotes::unclosed && lines < most_lines_in_row &&
         text.size() < LineReader::longest_line && peek(lines) != nullptr) {
    text += '\n' + ahead_[lines++];
    quotes = split(text, separator_, row.cells);
  }
  // A quote that is left open spoils its own row, and not those that follow.
  if (quotes == Quotes::unclosed || (quotes == Quotes::stray && lines > 1)) {
    lines = 1;
    split(ahead_.front(), separator_, row.cells);
    row.problem = "a quote is never closed";
  }
  if (ahead_.front().size() >= LineReader::longest_line) {
    row.problem = "the line is longer than a megabyte";
  }
  return {std::move(row), lines};
}

}  // namespace merels
