// The JSON that `probe` prints and the server sends, each on one line. docs/ has the fields.
#pragma once

#include <string>

#include "tools/report/probe/analysis.hpp"

namespace merels {

std::string analysis_json(const Rules& rules, const Analysis& analysis);

// What the web board needs to know of the rules.
std::string game_json(const Database& database);

}  // namespace merels
