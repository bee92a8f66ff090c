// Writes CSV as RFC 4180 defines it, but with LF line endings.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "tools/io/arguments.hpp"

namespace merels {

using Cells = std::vector<std::string>;

// Puts an apostrophe before text that a spreadsheet could take for a formula: "=1+1" becomes
// "'=1+1", and "x; =1+1" becomes "x;' =1+1". Doing it twice changes nothing more.
std::string without_formulas(std::string_view cell);

// --spreadsheet, which every command that writes CSV takes.
Option spreadsheet_option();

class CsvWriter {
 public:
  CsvWriter() = default;
  explicit CsvWriter(const Arguments& arguments);

  // Joins the cells with commas and adds a line ending. With --spreadsheet, an apostrophe stands
  // before any text that a spreadsheet could take for a formula.
  [[nodiscard]] std::string line(const Cells& cells) const;

 private:
  bool for_spreadsheet_ = false;
};

}  // namespace merels
