// The columns that `sample` and `probe --batch` add to a position.
#pragma once

#include <array>

#include "study/search/labels.hpp"
#include "tools/report/csv_writer.hpp"

namespace merels {

inline constexpr auto value_headings = std::to_array({"value", "dtc", "dtw"});
Cells value_cells(const Value& value);

inline constexpr auto label_headings = std::to_array({"best", "key"});
Cells label_cells(const Rules& rules, const Labelled& row);

inline void append(Cells& cells, const auto& more) {
  cells.insert(cells.end(), more.begin(), more.end());
}

}  // namespace merels
