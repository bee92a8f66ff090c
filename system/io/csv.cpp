#include "system/io/csv.hpp"

#include <algorithm>
#include <chrono>
#include <cstdint>

#include "system/text.hpp"

namespace merels {
namespace {

// These limits bound the memory that a malformed file can take. docs/commands.md states them.
constexpr std::size_t most_title_lines = 100;
constexpr std::size_t most_lines_in_row = 100;
constexpr std::size_t most_columns = 100'000;  // a spreadsheet has at most 16,384
constexpr char no_separator = '\n';            // for one column: outside quotes, no row holds it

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

// Ctrl-Z counts as a blank, because DOS ends a file with it.
std::size_t filled_cells(const Cells& cells) {
  return std::count_if(cells.begin(), cells.end(), [](const std::string& cell) {
    return cell.find_first_not_of(" \t\r\n\x1A") != std::string::npos;
  });
}

}  // namespace

std::optional<Cells> CsvReader::find_header(const IsHeader& is_header,
                                            const IsSoundRow& is_sound_row,
                                            const ClassifyLine& classify) {
  std::optional<Header> header = skip_titles(is_header, classify);
  if (!header) return std::nullopt;

  for (std::size_t ahead = header->end; !header->cells.empty() && may_look_at(ahead);) {
    const auto [row, lines] = peek_row(ahead, header->separator);
    if (row.problem.empty() && is_sound_row(header->cells, row.cells)) break;
    std::optional<Header> later = peek_header(ahead, is_header);
    if (later && filled_cells(later->cells) > filled_cells(header->cells))
      header = std::move(later);
    ahead = std::max(ahead + lines, header->end);
  }
  drop(header->end);
  separator_ = header->separator;
  return std::move(header->cells);
}

std::optional<CsvReader::Header> CsvReader::skip_titles(const IsHeader& is_header,
                                                        const ClassifyLine& classify) {
  for (; lines_dropped_ < most_title_lines && peek(0) != nullptr; drop(1)) {
    std::optional<Header> header = peek_header(0, is_header);
    const ListLine kind = peek_kind(0, classify);
    if (header && kind == ListLine::comment) {
      // A comment such as "# name, position" can look like a header.
      const std::optional<std::size_t> below = after_comments(classify);
      if (below && peek_kind(*below, classify) == ListLine::item) header.reset();
    }
    if (header) return header;
    if (kind == ListLine::item) {
      // An item just above a header is the table's title.
      const std::optional<std::size_t> below = after_comments(classify);
      if (!below || peek_kind(*below, classify) == ListLine::item ||
          !peek_header(*below, is_header)) {
        return Header{{}, no_separator};
      }
    }
    if (kind == ListLine::other && first_title_ == 0) first_title_ = lines_dropped_ + 1;
  }
  return std::nullopt;
}

std::optional<CsvReader::Header> CsvReader::peek_header(std::size_t ahead,
                                                        const IsHeader& is_header) {
  for (const char separator : {',', ';', '\t', '|'}) {
    auto [row, lines] = peek_row(ahead, separator);
    if (!row.problem.empty() || !is_header(row.cells)) continue;
    // In a file with one column, people do not quote commas, so its rows are not split.
    const bool one_column = row.cells.size() == 1;
    return Header{std::move(row.cells), one_column ? no_separator : separator, ahead + lines};
  }
  return std::nullopt;
}

ListLine CsvReader::peek_kind(std::size_t ahead, const ClassifyLine& classify) {
  Cells cells;
  split(ahead_[ahead], no_separator, cells);
  return classify(cells.front());
}

std::optional<std::size_t> CsvReader::after_comments(const ClassifyLine& classify) {
  for (std::size_t ahead = 1; may_look_at(ahead); ++ahead) {
    if (peek_kind(ahead, classify) != ListLine::comment) return ahead;
  }
  return std::nullopt;
}

// Another program may write one row and wait for its answer, so the search for a header waits only
// briefly for more input. The time is an estimate: a longer one would delay that first answer, and
// a shorter one could miss the real header of a slow writer.
bool CsvReader::may_look_at(std::size_t ahead) {
  constexpr std::chrono::milliseconds patience(200);
  std::size_t bytes_held = 0;
  for (const std::string& line : ahead_) bytes_held += line.size();
  return lines_dropped_ + ahead < most_title_lines && bytes_held < LineReader::longest_line &&
         (ahead < ahead_.size() || lines_.ready_within(patience)) && peek(ahead) != nullptr;
}

std::optional<CsvRow> CsvReader::next() {
  while (peek(0) != nullptr) {
    auto [row, lines] = peek_row(0, separator_);
    // With one column, only its quotes tell an empty cell from a blank line.
    const bool empty_cell = separator_ == no_separator && ahead_.front() == "\"\"";
    drop(lines);
    if (empty_cell || filled_cells(row.cells) > 0) return std::move(row);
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

std::pair<CsvRow, std::size_t> CsvReader::peek_row(std::size_t ahead, char separator) {
  CsvRow row = {.line = lines_dropped_ + ahead + 1};
  std::string text = ahead_[ahead];
  std::size_t lines = 1;
  Quotes quotes = split(text, separator, row.cells);
  while (quotes == Quotes::unclosed && lines < most_lines_in_row &&
         text.size() < LineReader::longest_line && peek(ahead + lines) != nullptr) {
    text += '\n' + ahead_[ahead + lines++];
    quotes = split(text, separator, row.cells);
  }
  // A quote that is never closed is an error of its own line, and the next lines are read afresh.
  if (quotes == Quotes::unclosed || (quotes == Quotes::stray && lines > 1)) {
    lines = 1;
    split(ahead_[ahead], separator, row.cells);
    row.problem = "a quote is never closed";
  }
  if (row.cells.size() > most_columns) row.problem = "the row has more than 100,000 cells";
  if (ahead_[ahead].size() >= LineReader::longest_line) {
    row.problem = "the line is longer than a megabyte";
  }
  return {std::move(row), lines};
}

}  // namespace merels
