// Checks a record's move numbers against its plies, which shows a dropped or an extra move.
#pragma once

#include <optional>
#include <vector>

#include "game/records/record.hpp"

namespace merels {

// The first move whose number does not fit its ply. `first` makes the first move. A game from the
// start must count from 1; any other may begin at any number.
std::optional<RecordError> misnumbered_move(const std::vector<WrittenMove>& moves, Colour first,
                                            bool from_start);

}  // namespace merels
