// Looks for other rules under which an illegal list of moves would be legal.
#pragma once

#include <string>
#include <vector>

#include "game/position.hpp"
#include "game/records/record.hpp"

namespace merels {

// Options such as "--flying yes" under which every one of the moves is legal. Empty if no single
// switch and no named rules will do.
std::string rules_allowing(const Rules& rules, const Position& start,
                           const std::vector<WrittenMove>& moves);

}  // namespace merels
