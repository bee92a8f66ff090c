// Looks for other rules under which an illegal list of moves would be legal.
#pragma once

#include <string>
#include <vector>

#include "game/position.hpp"
#include "game/records/record.hpp"

namespace merels {

// The description of other rules under which every one of the moves is legal. It is empty if no
// single switch and no named rule set will do.
std::string rules_allowing(const Rules& rules, const Position& start,
                           const std::vector<WrittenMove>& moves);

}  // namespace merels
