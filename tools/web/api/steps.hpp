// Positions and moves as the board draws them. The page knows no rules, so it is told all of this.
#pragma once

#include "game/position.hpp"
#include "system/io/json_values.hpp"

namespace merels {

// Why the game is over: "stones", "blockade", "full_board" or "no_progress". Null if it is not.
Json ending_json(const Rules& rules, const Position& position);

// The mills through `point`, each as the names of its three points. There are none for no_point.
Json mills_json(const Rules& rules, const Position& position, Point point);

// A legal move and what it leads to: {"move", "position", "mills", "ending"}.
Json step_json(const Rules& rules, const Position& position, const Move& move);

// The same for moves that are made one after the other.
Json steps_json(const Rules& rules, Position position, const std::vector<Move>& line);

}  // namespace merels
