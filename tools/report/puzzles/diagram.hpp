// Draws a position as SVG, in black and white for printing.
#pragma once

#include "game/position.hpp"
#include "system/io/html.hpp"

namespace merels {

// An <svg> element that scales to its box. Its label lists the stones, for a screen reader.
Html diagram_svg(const Rules& rules, const Position& position);

}  // namespace merels
