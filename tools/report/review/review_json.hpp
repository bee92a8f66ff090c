// Game reviews as JSON, each on one line. docs/review.md lists the fields.
#pragma once

#include <string>

#include "study/season/player_summary.hpp"
#include "tools/report/review/review.hpp"

namespace merels {

std::string review_json(const Review& review, const std::string& file);
std::string summary_json(const std::string& name, const PlayerSummary& summary);

}  // namespace merels
