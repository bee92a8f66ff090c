#include "tools/report/batch/batch.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <optional>
#include <utility>
#include <vector>

#include "system/io/csv.hpp"
#include "system/io/output.hpp"
#include "tools/report/batch/batch_columns.hpp"
#include "tools/report/batch/batch_window.hpp"
#include "tools/report/label_columns.hpp"

namespace merels {
namespace {

Cells read_header(CsvReader& reader, const Rules& rules, Format format) {
  const std::optional<Cells> header =
      reader.find_header([](const Cells& cells) { return Columns(cells).give_positions(); },
                         [&](const Cells& above, const Cells& row) {
                           return Columns(above, format).is_sound_row(rules, row);
                         },
                         [&](std::string_view line) { return list_line(line, format); });
  if (!header) {
    refuse(reader.name() +
           " has no header that names a position column, a moves column, or "
           "white,black,turn,white_hand,black_hand, and no line that is a position");
  }
  if (!header->empty()) return *header;
  // The line could be a position that is too badly damaged to be recognised.
  if (const std::size_t title = reader.first_title(); title > 0) {
    tell(fmt::format("merels: warning: {}: the text from line {} to the first row was skipped\n",
                     reader.name(), title));
  }
  return {to_string(listed_field(format))};
}

// Nearly every row is a position, which its shape shows at little cost.
bool is_comment_row(const CsvRow& row, Format format) {
  const std::string& line = row.cells.front();
  return !line.empty() && !looks_like_position(line) &&
         list_line(line, format) == ListLine::comment;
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
  window.emplace(database, header, options, [&] { return reader.share_read(); });
  append(header, added_headings(options));
  print(options.csv.line(header));

  while (std::optional<CsvRow> row = reader.next()) {
    if (!columns.is_list() || !is_comment_row(*row, options.format)) window->add(std::move(*row));
  }
  window->answer_all();
  return window->failures().report();
}

}  // namespace merels
