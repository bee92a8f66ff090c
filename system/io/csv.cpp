#include "system/io/csv.hpp"

#include <algorithm>
#include <cstdint>

#include "system/text.hpp"

namespace merels {
namespace {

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

// Moves the first cell of `text` to `cell`, and leaves the separator after it, if there is one. The
// `last` cell takes all the rest.
Quotes take_cell(std::string_view& text, char separator, bool last, std::string& cell) {
  cell.clear();
  const std::size_t first = text.find_first_not_of(' ');
  const bool quoted = first != std::string_view::npos && text[first] == '"';
  if (quoted) {
    text.remove_prefix(first + 1);
    if (!take_quoted(text, cell)) return Quotes::unclosed;
  }
  const std::string_view rest = last ? text : text.substr(0, text.find(separator));
  text.remove_prefix(rest.size());
  if (quoted && trimmed(rest).empty()) return Quotes::sound;
  cell += rest;
  return quoted ? Quotes::stray : Quotes::sound;
}

// Returns the first fault. The strings in `cells` are reused, which saves allocating them.
Quotes split(std::string_view text, char separator, Cells& cells) {
  Quotes quotes = Quotes::sound;
  for (std::size_t size = 1;; ++size, text.remove_prefix(1)) {
    if (cells.size() < size) cells.emplace_back();
    const Quotes found = take_cell(text, separator, size > most_columns, cells[size - 1]);
    if (quotes == Quotes::sound) quotes = found;
    if (found == Quotes::unclosed || text.empty()) {
      cells.resize(size);
      return quotes;
    }
  }
}

}  // namespace

std::size_t filled_cells(const Cells& cells) {
  static constexpr ByteSet filler(" \t\r\n\x1A");
  return std::count_if(cells.begin(), cells.end(),
                       [](const std::string& cell) { return filler.run_in(cell) < cell.size(); });
}

void CsvRow::read(std::string_view text, char separator) {
  problem.clear();
  if (split(text, separator, cells) == Quotes::unclosed) problem = "a quote is never closed";
  if (cells.size() > most_columns) problem = "the row has more than 100,000 cells";
  if (text.size() >= LineReader::longest_line && text.find('\n') >= LineReader::longest_line) {
    problem = "the line is longer than a megabyte";
  }
  // With one column, only its quotes tell an empty cell from a blank line.
  blank = filled_cells(cells) == 0 && (separator != no_separator || text != "\"\"");
}

bool CsvReader::has_line(std::size_t ahead) {
  while (ahead_.size() <= ahead) {
    const std::optional<std::string_view> line = lines_.next();
    if (!line) return false;
    ahead_.emplace_back(*line);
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

std::optional<RowText> CsvReader::next() {
  if (ahead_.empty()) {
    const std::optional<std::string_view> line = lines_.next();
    if (!line) return std::nullopt;
    if (!leaves_quote_open(*line, separator_)) return RowText{*line, ++lines_dropped_};
    ahead_.emplace_back(*line);
  }
  const RowText row = peek_row(0, separator_);
  drop(row.lines);
  return row;
}

void CsvReader::drop(std::size_t lines) {
  ahead_.erase(ahead_.begin(), ahead_.begin() + static_cast<std::ptrdiff_t>(lines));
  lines_dropped_ += lines;
}

bool CsvReader::leaves_quote_open(std::string_view line, char separator) {
  return line.find('"') != std::string_view::npos &&
         split(line, separator, unused_) == Quotes::unclosed;
}

RowText CsvReader::peek_row(std::size_t ahead, char separator) {
  row_ = ahead_[ahead];
  std::size_t lines = 1;
  Quotes quotes = split(row_, separator, unused_);
  while (quotes == Quotes::unclosed && lines < most_lines_in_row &&
         row_.size() < LineReader::longest_line && has_line(ahead + lines)) {
    row_ += '\n' + ahead_[ahead + lines++];
    quotes = split(row_, separator, unused_);
  }
  // A quote that is never closed is an error of its own line, and the next lines are read afresh.
  if (quotes != Quotes::sound) {
    row_ = ahead_[ahead];
    lines = 1;
  }
  return {row_, lines_dropped_ + ahead + 1, lines};
}

}  // namespace merels
