// The answer of `probe`, for people.
#pragma once

#include "system/io/terminal.hpp"
#include "tools/report/probe/analysis.hpp"

namespace merels {

// The board with the moves beside it, then the position, its value and any notes. These are
// shortened to fit the screen, if it has at least 80 by 24 characters. A line of play follows in
// full.
StyledLines analysis_text(const Database& database, const Analysis& analysis, const Screen& screen);

}  // namespace merels
