// Whether play can reach a position, by the tables that `solve --reachable` adds.
#pragma once

#include <optional>

#include "db/table/store.hpp"

namespace merels {

// Whether the position can arise in a game from the start, with either colour to move and at any
// no-progress count. Returns nothing if that needs a missing table.
std::optional<bool> is_reachable(const Store& store, const Rules& rules, const Position& position);

}  // namespace merels
