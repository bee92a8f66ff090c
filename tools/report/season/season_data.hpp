// Writes a season as JSON and CSV, with the same fields in both. docs/season.md lists them.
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

}  // namespace merels
