// Game reviews as JSON, each on one line. docs/review.md lists the fields.
#pragma once

#include <optional>
#include <string>

#include "tools/analysis/player_summary.hpp"

namespace merels {

std::string review_json(const Review& review, std::optional<int> limit, const std::string& file);
std::string summary_json(const PlayerSummary& summary);

}  // namespace merels
