// Writes a season's table and a player's openings as text.
#pragma once

#include <string>
#include <vector>

#include "study/season/season.hpp"

namespace merels {

// A row for each player, and notes on what the rows leave out.
std::string standings_text(const std::vector<Standing>& standings);

// Each of the player's openings, with a diagram.
std::string openings_text(const Standing& standing);

// Why the result that a season counts may be wrong. Empty if nothing suggests so.
std::string doubt_about_result(const Review& review);

}  // namespace merels
