// Writes a season as text, and as JSON and CSV with the fields that docs/season.md lists.
#pragma once

#include <string>
#include <vector>

#include "study/season/season.hpp"
#include "tools/report/csv_writer.hpp"

namespace merels {

// An object for each player, a line each.
std::string standings_json(const std::vector<Standing>& standings);

// A row for each player, or for each opening of each player.
std::string standings_csv(const CsvWriter& writer, const std::vector<Standing>& standings);
std::string openings_csv(const CsvWriter& writer, const std::vector<Standing>& standings);

// A row for each player, and notes on what the rows leave out.
std::string standings_text(const std::vector<Standing>& standings);

// Each of the player's openings, with a diagram.
std::string openings_text(const Standing& standing);

// Why the result that a season counts may be wrong. Empty if nothing suggests so.
std::string doubt_about_result(const Review& review);

}  // namespace merels
