// What `merels verify` prints.
#pragma once

#include <filesystem>
#include <string>

#include "db/verify/verify.hpp"

namespace merels {

// Returns a line for each of the first few problems, for standard error.
std::string problems_text(const std::filesystem::path& folder, const VerifyReport& report);

// Returns the report for standard output, as text or as JSON.
std::string report_text(const std::filesystem::path& folder, const VerifyOptions& options,
                        const VerifyReport& report);

std::string report_json(const std::filesystem::path& folder, const VerifyOptions& options,
                        const VerifyReport& report);

}  // namespace merels
