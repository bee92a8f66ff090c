#include "system/io/csv.hpp"

#include <algorithm>
#include <cstdint>

#include "system/text.hpp"

namespace merels {
namespace {

// These limits bound the memory that a malformed file can take. docs/commands.md states them.
constexpr std::size_t most_lines_in_row = 100;
constexpr std::size_t most_columns = 100'000;  // a spreadsheet has at most 16,384

// `stray` means that text follows the closing quote of a cell.
enum class Quotes : std::uint8_t { sound, unclosed, stray };

// Moves a quoted cell from the front of `text`, which is just past the opening quote, to `cell`.
// Returns whether the closing quote was found.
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
    // Beyond the limit, the rest of the row stays in one cell.
    const std::size_t end =
        cells.size() > most_columns ? std::string_view::npos : text.find(separator);
    if (const std::string_view rest = text.substr(0, end); !quoted || !trimmed(rest).empty()) {
      cell += rest;
      if (quoted) quotes = Quotes::stray;
    }
    if (end == std::string_view::npos) return quotes;
    text.remove_prefix(end + 1);
  }
}

}  // namespace

std::size_t filled_cells(const Cells& cells) {
  return std::count_if(cells.begin(), cells.end(), [](const std::string& cell) {
    return cell.find_first_not_of(" \t\r\n\x1A") != std::string::npos;
  });
}

bool CsvReader::has_line(std::size_t ahead) {
  while (ahead_.size() <= ahead) {
    std::optional<std::string> line = lines_.next();
    if (!line) return false;
    ahead_.push_back(std::move(*line));
  }
  return true;
}

bool CsvReader::has_line_within(std::size_t ahead, std::chrono::milliseconds time) {
  return (ahead < ahead_.size() || lines_.ready_within(time)) && has_line(ahead);
}

std::string CsvReader::peek_line(std::size_t ahead) const {
  Cells cells;
  split(ahead_[ahead], no_separator, cells);
  return cells.front();
}

void CsvReader::start_rows(std::size_t ahead, char separator) {
  drop(ahead);
  separator_ = separator;
}

std::optional<CsvRow> CsvReader::next() {
  while (has_line(0)) {
    CsvRow row = peek_row(0, separator_);
    // With one column, only its quotes tell an empty cell from a blank line.
    const bool empty_cell = separator_ == no_separator && ahead_.front() == "\"\"";
    drop(row.lines);
    if (empty_cell || filled_cells(row.cells) > 0) return row;
  }
  return std::nullopt;
}

void CsvReader::drop(std::size_t lines) {
  ahead_.erase(ahead_.begin(), ahead_.begin() + static_cast<std::ptrdiff_t>(lines));
  lines_dropped_ += lines;
}

CsvRow CsvReader::peek_row(std::size_t ahead, char separator) {
  CsvRow row = {.line = lines_dropped_ + ahead + 1};
  std::string text = ahead_[ahead];
  Quotes quotes = split(text, separator, row.cells);
  while (quotes == Quotes::unclosed && row.lines < most_lines_in_row &&
         text.size() < LineReader::longest_line && has_line(ahead + row.lines)) {
    text += '\n' + ahead_[ahead + row.lines++];
    quotes = split(text, separator, row.cells);
  }
  // A quote that is never closed is an error of its own line, and the next lines are read afresh.
  if (quotes == Quotes::unclosed || (quotes == Quotes::stray && row.lines > 1)) {
    row.lines = 1;
    split(ahead_[ahead], separator, row.cells);
    row.problem = "a quote is never closed";
  }
  if (row.cells.size() > most_columns) row.problem = "the row has more than 100,000 cells";
  if (ahead_[ahead].size() >= LineReader::longest_line) {
    row.problem = "the line is longer than a megabyte";
  }
  return row;
}

}  // namespace merels
