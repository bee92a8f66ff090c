// The moves that `probe` lists, grouped by their value and fitted into a rectangle of text.
#pragma once

#include <cstddef>

#include "system/io/terminal.hpp"
#include "tools/report/probe/analysis.hpp"

namespace merels {

// The best moves come first, and mirror images stand together. If the list needs more than `rows`,
// the counts of losing replies are dropped, then the later groups are merged by outcome, and then
// the last moves are cut off; the last row then says how to see everything.
StyledLines move_list(const Rules& rules, const Analysis& analysis, std::size_t columns,
                      std::size_t rows);

}  // namespace merels
