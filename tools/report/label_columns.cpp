#include "tools/report/label_columns.hpp"

#include <fmt/format.h>

#include "db/index/symmetry.hpp"
#include "game/notation/notation.hpp"

namespace merels {

Cells value_cells(const Value& value) {
  const auto text = [](std::optional<int> plies) { return plies ? std::to_string(*plies) : ""; };
  return {to_string(value.outcome), text(value.dtc), text(value.dtw)};
}

Cells label_cells(const Rules& rules, const Labelled& row) {
  std::string moves;
  for (const Move& move : row.keeping_moves) {
    if (!moves.empty()) moves += ' ';
    moves += move_name(rules, row.position, move);
  }
  // The letter keeps spreadsheets from reading a key as a number, and rounding it.
  return {std::move(moves), fmt::format("k{:016x}", symmetry_key(row.position))};
}

}  // namespace merels
