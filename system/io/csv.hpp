// Reads CSV as spreadsheets and people save it.
#pragma once

#include <chrono>
#include <deque>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "system/io/line_reader.hpp"

namespace merels {

// These limits bound the memory that a malformed file can take. docs/commands.md states them.
inline constexpr std::size_t most_lines_in_row = 100;
inline constexpr std::size_t most_columns = 100'000;  // a spreadsheet has at most 16,384

using Cells = std::vector<std::string>;

// Ctrl-Z counts as a blank, because DOS ends a file with it.
std::size_t filled_cells(const Cells& cells);

// The separator of a file with one column. Outside quotes, no row holds it.
inline constexpr char no_separator = '\n';

// A row as it stands in the file. Splitting it is left to the caller, who may have more threads.
struct RowText {
  std::string_view text = {};
  std::size_t line = 0;   // the line on which the row begins, counted from 1
  std::size_t lines = 1;  // A quoted cell may hold line breaks.
};

struct CsvRow {
  Cells cells = {};
  std::string problem = {};  // why the cells cannot be trusted; empty if they can
  bool blank = false;

  // Replaces the row with that of a RowText, and reuses its memory.
  void read(std::string_view text, char separator);
};

// To find the header, look at the lines that are `ahead`, counting from 0, and then call
// start_rows(). From then on it holds one row at a time, so a file may have any length.
class CsvReader {
 public:
  // The arguments are those of a LineReader.
  CsvReader(const std::string& path, std::function<void()> before_waiting)
      : lines_(path, std::move(before_waiting)) {}

  [[nodiscard]] const std::string& name() const { return lines_.name(); }
  [[nodiscard]] double share_read() const { return lines_.share_read(); }

  // Reads as far as this line, and returns whether the input has it.
  bool has_line(std::size_t ahead);

  // The same, but returns false if the writer pauses for longer than this.
  bool has_line_within(std::size_t ahead, std::chrono::milliseconds time);

  // These look at a line that has been read: as one cell, or as the beginning of a row. A row's
  // text is valid until the reader is used again.
  [[nodiscard]] std::string peek_line(std::size_t ahead) const;
  RowText peek_row(std::size_t ahead, char separator);

  // Drops the lines above this one.
  void start_rows(std::size_t ahead, char separator);

  [[nodiscard]] char separator() const { return separator_; }

  // The next row, which may be blank.
  std::optional<RowText> next();

 private:
  void drop(std::size_t lines);
  bool leaves_quote_open(std::string_view line, char separator);

  LineReader lines_;
  std::deque<std::string> ahead_;
  std::size_t lines_dropped_ = 0;
  char separator_ = ',';
  std::string row_;  // the text that peek_row() gave last
  Cells unused_;     // for splitting a row only to see where it ends
};

}  // namespace merels
