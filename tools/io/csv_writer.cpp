#include "tools/io/csv_writer.hpp"

#include <algorithm>
#include <array>
#include <string_view>

namespace merels {
namespace {

// Spreadsheets for East Asian languages also accept the full-width signs.
constexpr std::array<std::string_view, 8> formula_signs = {"=",  "+",  "-",  "@",
                                                           "＝", "＋", "－", "＠"};

// A spreadsheet that expects another separator than the comma begins a new cell at these
// characters. It then ignores our quotes, since they do not stand at the start of what it takes for
// a cell.
constexpr std::string_view other_separators = ";\t\r\n";

// Blanks, control characters and quotes are no protection, since an import may strip them.
bool may_be_stripped(unsigned char c) { return c <= ' ' || c == '"'; }

void append_cell(std::string& line, std::string_view cell) {
  const auto needs_quotes = [](char c) {
    return c == ',' || c == ';' || c == '\t' || c == '"' || c == '\r' || c == '\n';
  };
  if (std::ranges::none_of(cell, needs_quotes)) {
    line += cell;
    return;
  }
  line += '"';
  for (const char c : cell) line.append(c == '"' ? 2 : 1, c);
  line += '"';
}

}  // namespace

std::string without_formulas(std::string_view cell) {
  std::string safe;
  // Some spreadsheets also begin a formula at a leading tab or line ending.
  if (cell.find_first_of("\t\r\n") == 0) safe += '\'';
  // Where the spreadsheet's current cell begins in `safe`, or npos once its first significant
  // character has been checked.
  std::size_t start = 0;
  for (; !cell.empty(); cell.remove_prefix(1)) {
    const auto begins_rest = [&](std::string_view sign) { return cell.starts_with(sign); };
    if (start != std::string::npos && !may_be_stripped(cell[0])) {
      if (std::ranges::any_of(formula_signs, begins_rest)) safe.insert(start, 1, '\'');
      start = std::string::npos;
    }
    safe += cell[0];
    if (other_separators.find(cell[0]) != std::string_view::npos) start = safe.size();
  }
  return safe;
}

Option spreadsheet_option() {
  return {"--spreadsheet", "", "In CSV, put ' before text that looks like a formula"};
}

CsvWriter::CsvWriter(const Arguments& arguments)
    : for_spreadsheet_(arguments.has(spreadsheet_option().name)) {}

std::string CsvWriter::line(const Cells& cells) const {
  std::string text;
  for (const std::string& cell : cells) {
    if (&cell != cells.data()) text += ',';
    if (for_spreadsheet_) {
      append_cell(text, without_formulas(cell));
    } else {
      append_cell(text, cell);
    }
  }
  text += '\n';
  return text;
}

}  // namespace merels
