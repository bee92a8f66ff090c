// Draws a position as SVG, in black and white for printing.
#pragma once

#include <string>

#include "game/position.hpp"

namespace merels {

// An <svg> element that scales to its box. Its label lists the stones, for a screen reader.
std::string diagram_svg(const Rules& rules, const Position& position);

}  // namespace merels
