// The JSON that the commands print and the server sends, each on one line. docs/ has the fields.
#pragma once

#include <string>
#include <vector>

#include "db/query/statistics.hpp"
#include "tools/report/probe/analysis.hpp"
#include "tools/report/review/review_json.hpp"

namespace merels {

std::string analysis_json(const Rules& rules, const Analysis& analysis);
std::string statistics_json(const Statistics& statistics);

// What the web board needs to know of the rules.
std::string game_json(const Database& database);

}  // namespace merels
