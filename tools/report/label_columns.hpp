// The columns that `sample` and `probe --batch` add to a position. Each cell is appended with a
// comma after it. None needs quotes or could be taken for a formula, so none passes through a
// CsvWriter.
#pragma once

#include <array>
#include <string>

#include "study/search/labels.hpp"
#include "tools/report/csv_writer.hpp"

namespace merels {

inline constexpr auto value_headings = std::to_array({"value", "dtc", "dtw"});
void append_value_cells(std::string& line, const Value& value);

inline constexpr auto label_headings = std::to_array({"best", "key"});
void append_label_cells(std::string& line, const Rules& rules, const Labelled& row);

inline void append(Cells& cells, const auto& more) {
  cells.insert(cells.end(), more.begin(), more.end());
}

}  // namespace merels
