// The JSON that the commands print and the server sends, each on one line. docs/ has the fields.
#pragma once

#include <string>
#include <vector>

#include "tools/analysis.hpp"
#include "tools/info.hpp"
#include "tools/review_json.hpp"
#include "tools/statistics.hpp"

namespace merels {

std::string analysis_json(const Rules& rules, const Analysis& analysis);
std::string statistics_json(const Statistics& statistics);
std::string databases_json(const std::vector<DatabaseInfo>& databases);

// What the web board needs to know of the rules.
std::string game_json(const Prober& prober);

}  // namespace merels
