// Writes puzzles as a web page to print: six to a page, and the solutions on pages of their own.
#pragma once

#include "system/io/html.hpp"
#include "tools/report/puzzles/sheet.hpp"

namespace merels {

// The page needs no other file, and has no script.
Html sheet_html(const Sheet& sheet, const std::string& title);

}  // namespace merels
