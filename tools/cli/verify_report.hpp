// What `merels verify` prints.
#pragma once

#include <filesystem>
#include <string>

#include "db/verify/verify.hpp"

namespace merels {

// A line for each of the first few problems; empty if there are none.
std::string problems_text(const std::filesystem::path& folder, const VerifyReport& report);

std::string report_text(const std::filesystem::path& folder, const VerifyOptions& options,
                        const VerifyReport& report);

std::string report_json(const std::filesystem::path& folder, const VerifyOptions& options,
                        const VerifyReport& report);

}  // namespace merels
