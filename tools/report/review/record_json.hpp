// Writes a whole record as JSON: its tags, and its moves with their comments and variations.
#pragma once

#include <string>

#include "game/records/record.hpp"

namespace merels {

// One object, on one line:
//
//     {"tags": [{"name": "White", "value": "Ada"}], "start": FEN, "comment": null, "moves": [MOVE]}
//     MOVE = {"move": "g7xf4", "marks": "?!", "comment": null, "position": FEN, "error": null,
//             "variations": [{"comment": null, "moves": [MOVE]}]}
//
// `position` is the one after the move, under `rules`. The first move of a line that cannot be
// played has the reason in `error`. It and the moves after it are listed without a position.
std::string record_json(const Rules& rules, const Record& record);

}  // namespace merels
