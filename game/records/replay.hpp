// Plays what a record says, as far as the rules allow.
#pragma once

#include <optional>
#include <string>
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

// Plays a variation from the position before the move that it replaces. An error has only a reason.
Game replay_variation(const Rules& rules, const Position& start,
                      const std::vector<WrittenMove>& moves);

// The number that stands before the record's first move, or 1.
int first_written_number(const Record& record);

// The move number of the record's first position, `start`: what the moves or else the FEN tag tell,
// but no less than the hands allow.
int first_move_number(const Rules& rules, const Record& record, const Position& start);

// The FEN of a position whose move number is known.
std::string numbered_fen(const Rules& rules, const Position& position, int number);

// Plays a bare list of moves, in UTF-8 or Windows-1252. Throws an Error that names an illegal one.
Game replay_list(const Rules& rules, const Position& start, std::string_view moves,
                 Format format = Format::any);

// Reads one whole legal move, in any spelling. Throws the Error that says why it is not.
Move parse_move(const Rules& rules, const Position& position, std::string_view text);

}  // namespace merels
