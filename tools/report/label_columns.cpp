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
  constexpr std::size_t key_room = std::string_view(",k0123456789abcdef,").size();
  const std::size_t size = line.size();
  line.resize(size + row.keeping_moves.size() * (longest_move_name + 1) + key_room);
  char* out = &line[size];
  for (const Move& move : row.keeping_moves) {
    if (out != &line[size]) *out++ = ' ';
    out = write_move_name(out, rules, row.position, move);
  }
  // The letter keeps spreadsheets from reading a key as a number, and rounding it.
  out = fmt::format_to(out, FMT_COMPILE(",k{:016x},"), symmetry_key(rules.board(), row.position));
  line.resize(out - line.data());
}

}  // namespace merels
