// Reads CSV as spreadsheets and people save it.
#pragma once

#include <deque>
#include <functional>
#include <optional>
#include <string>
#include <utility>

#include "tools/io/csv_writer.hpp"
#include "tools/io/line_reader.hpp"

namespace merels {

struct CsvRow {
  Cells cells = {};
  std::size_t line = 0;      // the line on which the row begins, counted from 1
  std::string problem = {};  // why the cells cannot be trusted; empty if they can
};

// Holds only a few rows at a time, so a file may have any length.
class CsvReader {
 public:
  // The arguments are those of a LineReader.
  CsvReader(const std::string& path, std::function<void()> before_waiting)
      : lines_(path, std::move(before_waiting)) {}

  [[nodiscard]] const std::string& name() const { return lines_.name(); }
  [[nodiscard]] double share_read() const { return lines_.share_read(); }

  using IsHeader = std::function<bool(const Cells&)>;
  using IsSoundRow = std::function<bool(const Cells& header, const Cells& row)>;

  // Skips lines until one satisfies `is_header` when it is split at commas, semicolons, tabs or
  // bars. That character is the file's separator. Returns nothing if no line near the top does.
  //
  // A title such as "Moves" can look like a header. So the search goes on as far as the first row
  // that satisfies `is_sound_row`, and prefers a later header that has more headings.
  std::optional<Cells> find_header(const IsHeader& is_header, const IsSoundRow& is_sound_row);

  // The next row that is not blank.
  std::optional<CsvRow> next();

 private:
  struct Header {
    Cells cells;
    char separator = ',';
    std::size_t end = 0;  // the value of `ahead` for the line after the header
  };

  // Looks at a line without consuming it. `ahead` counts from the first line not yet dropped.
  const std::string* peek(std::size_t ahead);
  std::optional<Header> peek_header(std::size_t ahead, const IsHeader& is_header);

  // Returns the row and the number of its lines, since a quoted cell may hold line breaks.
  std::pair<CsvRow, std::size_t> peek_row(std::size_t ahead, char separator);

  // Whether the search for a better header may go on to this line.
  bool may_look_at(std::size_t ahead);

  void drop(std::size_t lines);

  LineReader lines_;
  std::deque<std::string> ahead_;
  std::size_t lines_dropped_ = 0;
  char separator_ = ',';
};

}  // namespace merels
