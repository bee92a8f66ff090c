#include "tools/report/label_columns.hpp"

#include <fmt/compile.h>

#include "db/index/symmetry.hpp"
#include "game/notation/notation.hpp"
#include "system/text.hpp"

namespace merels {

void append_value_cells(std::string& line, const Value& value) {
  line += to_string(value.outcome);
  for (const std::optional<int> plies : {value.dtc, value.dtw}) {
    line += ',';
    if (plies) append_number(line, *plies);
  }
  line += ',';
}

void append_label_cells(std::string& line, const Rules& rules, const Labelled& row) {
  for (const Move& move : row.keeping_moves) {
    append_move_name(line, rules, row.position, move);
    line += ' ';
  }
  if (!row.keeping_moves.empty()) line.pop_back();
  // The letter keeps spreadsheets from reading a key as a number, and rounding it.
  std::array<char, 19> key = {};
  line.append(key.data(),
              fmt::format_to(key.data(), FMT_COMPILE(",k{:016x},"), symmetry_key(row.position)));
}

}  // namespace merels
