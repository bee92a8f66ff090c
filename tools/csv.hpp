// Reads CSV as spreadsheets and people save it.
#pragma once

#include <deque>
#include <functional>
#include <optional>
#include <string>
#include <utility>

#include "tools/csv_writer.hpp"
#include "tools/line_reader.hpp"

namespace merels {

struct CsvRow {
  Cells cells = {};
  std::size_t line = 0;      // where it begins, from 1
  std::string problem = {};  // why the cells cannot be trusted; empty if they can
};

// Holds one row at a time, so a file may have any length.
class CsvReader {
 public:
  // The arguments are those of a LineReader.
  CsvReader(const std::string& path, std::function<void()> before_waiting)
      : lines_(path, std::move(before_waiting)) {}

  [[nodiscard]] const std::string& name() const { return lines_.name(); }

  // Passes over titles until a row, split at commas, semicolons, tabs or bars, satisfies
  // `is_header`. That settles the separator. Nothing if no row near the top does.
  std::optional<Cells> find_header(const std::function<bool(const Cells&)>& is_header);

  // The next row that is not blank.
  std::optional<CsvRow> next();

 private:
  // The line that is this far ahead of the next row's first.
  const std::string* peek(std::size_t ahead);
  void drop(std::size_t lines);

  // Also says how many lines the row takes up.
  std::pair<CsvRow, std::size_t> peek_row();

  LineReader lines_;
  std::deque<std::string> ahead_;
  std::size_t lines_dropped_ = 0;
  char separator_ = ',';
};

// With commas and a line ending.
inline std::string csv_line(const Cells& cells) { return CsvWriter().line(cells); }

}  // namespace merels
