// Describes values and the ends of games in words.
#pragma once

#include <string>

#include "study/play/draw_check.hpp"
#include "system/io/terminal.hpp"

namespace merels {

// Why the game is over, such as "Black has no move and has lost". It is empty while the game goes
// on.
std::string ending_text(const Rules& rules, const Position& position);

// The same in a game that a rule may have drawn.
std::string ending_text(const Rules& rules, const Position& position, Draw draw);

// The value of the position or of one of its moves, such as "win in 9 plies" or "loss, next capture
// in 4 plies". Only a dtw may read "win in N", since a dtc is the wait for the next capture.
std::string value_text(const Position& position, const Value& value);

// The same, followed by what the draw rules do to the value, or may do.
std::string value_text(const Position& position, const CheckedValue& checked,
                       const DrawRules& draws);

// Green for a win, yellow for a draw and red for a loss.
Style outcome_style(Outcome outcome);

// Says that the tables of `rules` lack the draw rules, and how to make some that have the limit.
std::string doubt_text(const Rules& rules, const DrawRules& draws);

// "Value of the start position: draw"
std::string start_value_text(const Value& value);

}  // namespace merels
