#include "tools/report/batch/batch.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <chrono>
#include <optional>
#include <vector>

#include "system/io/csv.hpp"
#include "system/io/output.hpp"
#include "tools/report/batch/batch_columns.hpp"
#include "tools/report/batch/batch_window.hpp"
#include "tools/report/label_columns.hpp"

namespace merels {
namespace {

constexpr std::size_t most_title_lines = 100;  // docs/commands.md states this

// A list of positions or of moves has a header without cells.
struct Header {
  Cells cells = {};
  char separator = no_separator;
  std::size_t end = 0;  // the line on which the rows begin, from 0
};

// Another program may write one row and wait for its answer, so the search for a header waits only
// briefly for more input. The time is an estimate: a longer one would delay that first answer, and
// a shorter one could miss the real header of a slow writer.
bool may_look_at(CsvReader& reader, std::size_t line) {
  return line < most_title_lines && reader.has_line_within(line, std::chrono::milliseconds(200));
}

std::optional<Header> header_at(CsvReader& reader, std::size_t line) {
  for (const char separator : {',', ';', '\t', '|'}) {
    const RowText text = reader.peek_row(line, separator);
    CsvRow row;
    row.read(text.text, separator);
    if (!row.problem.empty() || !Columns(row.cells).give_positions()) continue;
    // In a file with one column, people do not quote commas, so its rows are not split.
    return Header{row.cells, row.cells.size() == 1 ? no_separator : separator, line + text.lines};
  }
  return std::nullopt;
}

// The next line below this one that is no comment, if one is near.
std::optional<std::size_t> line_below(CsvReader& reader, std::size_t line, Format format) {
  while (may_look_at(reader, ++line)) {
    if (list_line(reader.peek_line(line), format) != ListLine::comment) return line;
  }
  return std::nullopt;
}

// Skips titles, until a line looks like a header or begins a list.
Header first_header(CsvReader& reader, Format format) {
  std::optional<std::size_t> first_title;
  for (std::size_t line = 0; line < most_title_lines && reader.has_line(line); ++line) {
    const std::optional<Header> header = header_at(reader, line);
    const ListLine kind = list_line(reader.peek_line(line), format);
    if (header && kind != ListLine::comment) return *header;
    if (kind == ListLine::other && !first_title) first_title = line;
    if (!header && kind != ListLine::item) continue;

    // A comment such as "# name, position" above a list is no header, and an item just above a
    // header is the table's title.
    const std::optional<std::size_t> below = line_below(reader, line, format);
    const bool above_item = below && list_line(reader.peek_line(*below), format) == ListLine::item;
    if (header && !above_item) return *header;
    if (header || (below && !above_item && header_at(reader, *below))) continue;
    // The title could be a position that is too badly damaged to be recognised.
    if (first_title) {
      tell(fmt::format("merels: warning: {}: the text from line {} to the first row was skipped\n",
                       reader.name(), *first_title + 1));
    }
    return {.end = line};
  }
  refuse(reader.name() +
         " has no header that names a position column, a moves column, or "
         "white,black,turn,white_hand,black_hand, and no line that is a position");
}

// A title such as "Moves" can look like a header. So the search goes on as far as the first sound
// row, and prefers a later header that has more headings.
Cells read_header(CsvReader& reader, const Rules& rules, Format format) {
  Header header = first_header(reader, format);
  for (std::size_t line = header.end; !header.cells.empty() && may_look_at(reader, line);) {
    const RowText text = reader.peek_row(line, header.separator);
    CsvRow row;
    row.read(text.text, header.separator);
    if (row.problem.empty() && Columns(header.cells, format).is_sound_row(rules, row.cells)) break;
    const std::optional<Header> later = header_at(reader, line);
    if (later && filled_cells(later->cells) > filled_cells(header.cells)) header = *later;
    line = std::max(line + text.lines, header.end);
  }
  reader.start_rows(header.end, header.separator);
  return header.cells.empty() ? Cells{to_string(listed_field(format))} : header.cells;
}

void warn_of_unread(const Columns& columns, const std::string& file) {
  const std::vector<std::string> headings = columns.misleading_headings();
  if (headings.empty()) return;
  tell(
      fmt::format("merels: warning: {}: ignored the {} {}; a row is read from position or from "
                  "white,black,turn,white_hand,black_hand, and then from moves\n",
                  file, headings.size() == 1 ? "column" : "columns", fmt::join(headings, ", ")));
}

}  // namespace

int probe_batch(const Database& database, const std::string& path, const BatchOptions& options) {
  std::optional<BatchWindow> window;
  CsvReader reader(path, [&] {
    if (window) window->answer_all();
    flush_output();
  });
  Cells header = read_header(reader, database.rules(), options.format);
  const Columns columns(header, options.format);
  columns.check(reader.name());
  warn_of_unread(columns, reader.name());
  window.emplace(database, header, reader.separator(), options,
                 [&] { return reader.share_read(); });
  append(header, added_headings(options));
  print(options.csv.line(header));

  while (const std::optional<RowText> row = reader.next()) window->add(*row);
  window->answer_all();
  return window->failures().report();
}

}  // namespace merels
