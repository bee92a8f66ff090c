// Plays what a record says, as far as the rules allow.
#pragma once

#include <optional>
#include <vector>

#include "game/position.hpp"
#include "game/records/record.hpp"

namespace merels {

// Move i leads from position i to position i + 1. If the last move closes a mill and names no
// stone, the capture is pending in the last position.
struct Game {
  std::vector<Position> positions = {};  // never empty
  std::vector<Move> moves = {};
  std::optional<RecordError> error = {};  // why it stops before the record does
};

// Plays from the record's FEN tag, or else from the start. Any rules that it names are ignored.
Game replay(const Rules& rules, const Record& record);

// Plays a bare list of moves, in UTF-8 or Windows-1252. Throws an Error that names an illegal one.
Game replay_list(const Rules& rules, const Position& start, std::string_view moves,
                 Format format = Format::any);

// Reads one whole legal move, in any spelling. Throws the Error that says why it is not.
Move parse_move(const Rules& rules, const Position& position, std::string_view text);

}  // namespace merels
