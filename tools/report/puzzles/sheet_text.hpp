// Writes puzzles as text, with the solutions at the end.
#pragma once

#include "tools/report/puzzles/sheet.hpp"

namespace merels {

std::string sheet_text(const Sheet& sheet);

}  // namespace merels
