// Draws a position for a page that is printed.
#pragma once

#include <string>

#include "game/position.hpp"
#include "system/io/html.hpp"

namespace merels {

// The position in black and white, with marks for the move that led to it. It scales to its box,
// and its label is for a screen reader.
Html diagram_svg(const Rules& rules, const Position& position, const Move& last_move = {});

// "In hand: White 3, Black 4.", or nothing if both hands are empty.
std::string hands_text(const Position& position);

}  // namespace merels
