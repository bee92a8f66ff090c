// Reads CSV as spreadsheets and people save it.
#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "system/io/line_reader.hpp"

namespace merels {

using Cells = std::vector<std::string>;

struct CsvRow {
  Cells cells = {};
  std::size_t line = 0;      // the line on which the row begins, counted from 1
  std::string problem = {};  // why the cells cannot be trusted; empty if they can
};

// What a line would be in a list that has one item on each line and no header. A blank line counts
// as a comment.
enum class ListLine : std::uint8_t { item, comment, other };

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
  using ClassifyLine = std::function<ListLine(std::string_view line)>;

  // Skips lines until one satisfies `is_header` when it is split at commas, semicolons, tabs or
  // bars. That character is the file's separator. Returns nothing if no line near the top does.
  //
  // A title such as "Moves" can look like a header. So the search goes on as far as the first row
  // that satisfies `is_sound_row`, and prefers a later header that has more headings.
  //
  // If an item comes first, the file is a list: the header has no cells, and lines are not split.
  std::optional<Cells> find_header(const IsHeader& is_header, const IsSoundRow& is_sound_row,
                                   const ClassifyLine& classify);

  // The first line that find_header() skipped and that is no comment, or 0 if there is none.
  [[nodiscard]] std::size_t first_title() const { return first_title_; }

  // The next row that is not blank.
  std::optional<CsvRow> next();

 private:
  struct Header {
    Cells cells;
    char separator = ',';
    std::size_t end = 0;  // the value of `ahead` for the line after the header
  };

  // Drops lines until the next one looks like a header, or begins a list.
  std::optional<Header> skip_titles(const IsHeader& is_header, const ClassifyLine& classify);

  // Looks at a line without consuming it. `ahead` counts from the first line not yet dropped.
  const std::string* peek(std::size_t ahead);
  std::optional<Header> peek_header(std::size_t ahead, const IsHeader& is_header);

  ListLine peek_kind(std::size_t ahead, const ClassifyLine& classify);

  // The value of `ahead` for the first line after the current one that is no comment, if one is
  // near.
  std::optional<std::size_t> after_comments(const ClassifyLine& classify);

  // Returns the row and the number of its lines, since a quoted cell may hold line breaks.
  std::pair<CsvRow, std::size_t> peek_row(std::size_t ahead, char separator);

  // Whether the search for a better header may go on to this line.
  bool may_look_at(std::size_t ahead);

  void drop(std::size_t lines);

  LineReader lines_;
  std::deque<std::string> ahead_;
  std::size_t lines_dropped_ = 0;
  std::size_t first_title_ = 0;
  char separator_ = ',';
};

}  // namespace merels
