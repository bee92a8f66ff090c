#include "tools/report/csv_writer.hpp"

#include <algorithm>
#include <array>
#include <string_view>

#include "game/notation/format.hpp"
#include "game/notation/notation.hpp"
#include "system/error.hpp"
#include "system/text.hpp"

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

bool begins_with_sign(std::string_view text) {
  return std::ranges::any_of(formula_signs,
                             [&](std::string_view sign) { return text.starts_with(sign); });
}

bool needs_quotes(std::string_view cell) {
  // Unlike a chain of comparisons, the minimum is vectorised.
  return any_byte(cell, [](unsigned char c) {
    unsigned char least = 1;
    for (const unsigned char special : {',', ';', '\t', '"', '\r', '\n'}) {
      least = std::min(least, static_cast<unsigned char>(c ^ special));
    }
    return least == 0;
  });
}

void append_text(std::string& line, std::string_view cell, bool quoted) {
  if (!quoted) {
    line += cell;
    return;
  }
  line += '"';
  for (const char c : cell) line.append(c == '"' ? 2 : 1, c);
  line += '"';
}

// Such as "-5", "+.5", "-1,5" or "-1e-05".
bool is_number(std::string_view text) {
  const auto skip_one_of = [&](std::string_view characters) {
    const bool found = !text.empty() && characters.find(text[0]) != std::string_view::npos;
    if (found) text.remove_prefix(1);
    return found;
  };
  const auto skip_digits = [&] {
    const std::size_t before = text.size();
    while (skip_one_of(decimal_digits)) continue;
    return text.size() < before;
  };
  skip_one_of("+-");
  const bool whole = skip_digits();
  const bool fraction = skip_one_of(".,") && skip_digits();
  if (!whole && !fraction) return false;
  if (!skip_one_of("eE")) return text.empty();
  skip_one_of("+-");
  return skip_digits() && text.empty();
}

// A position may be followed by a remark, and a remark could hold any formula.
bool has_only_position_characters(std::string_view cell) {
  static constexpr ByteSet allowed(
      "* ,-./0123456789:@ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz_|");
  return allowed.run_in(cell) == cell.size();
}

bool is_valid_position(const Rules& rules, std::string_view cell) {
  if (!looks_like_position(trimmed(cell))) return false;
  try {
    parse_position(rules, cell);
    return true;
  } catch (const Error&) {
    return false;
  }
}

std::string without_formulas(std::string_view cell) {
  std::string safe;
  // Some spreadsheets also begin a formula at a leading tab or line ending.
  if (cell.find_first_of("\t\r\n") == 0) safe += '\'';
  // Where the spreadsheet's current cell begins in `safe`, or npos once its first significant
  // character has been checked.
  std::size_t start = 0;
  for (; !cell.empty(); cell.remove_prefix(1)) {
    if (start != std::string::npos && !may_be_stripped(cell[0])) {
      if (begins_with_sign(cell)) safe.insert(start, 1, '\'');
      start = std::string::npos;
    }
    safe += cell[0];
    if (other_separators.find(cell[0]) != std::string_view::npos) start = safe.size();
  }
  return safe;
}

}  // namespace

std::string CsvWriter::line(const Cells& cells, std::optional<std::size_t> position) const {
  std::string text;
  append_cells(text, cells, position);
  if (!text.empty()) text.pop_back();
  return text + '\n';
}

void CsvWriter::append_cells(std::string& line, const Cells& cells,
                             std::optional<std::size_t> position) const {
  for (std::size_t i = 0; i < cells.size(); ++i) append_cell(line, cells[i], i == position);
}

void CsvWriter::append_cell(std::string& line, std::string_view cell, bool is_position) const {
  // Every separator needs quotes, so most cells are cleared by their first character.
  const bool quoted = needs_quotes(cell);
  const bool suspect =
      !cell.empty() && (quoted || may_be_stripped(cell[0]) || begins_with_sign(cell));
  if (suspect && !may_stay(cell, is_position)) {
    append_text(line, without_formulas(cell), quoted);
  } else {
    append_text(line, cell, quoted);
  }
  line += ',';
}

bool CsvWriter::may_stay(std::string_view cell, bool is_position) const {
  if (is_raw() || is_number(trimmed(cell))) return true;
  return guard_ == CsvGuard::text && begins_with_sign(trimmed(cell)) &&
         has_only_position_characters(cell) && (is_position || is_valid_position(rules_, cell));
}

}  // namespace merels
