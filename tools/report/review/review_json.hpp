// Game reviews as JSON, each on one line. docs/review.md lists the fields.
#pragma once

#include <string>

#include "tools/report/review/player_summary.hpp"

namespace merels {

std::string review_json(const Review& review, const std::string& file);
std::string summary_json(const PlayerSummary& summary);

}  // namespace merels
