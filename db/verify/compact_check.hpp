// Checks a compact file. Each stored value is checked against its moves, one position at a time.
// The values that the file leaves out are computed from those by the rules, so they need no check.
#pragma once

#include "db/verify/verify.hpp"

namespace merels {

// Like verify() for a folder, but with a smaller sample, and without digests or a checkpoint.
VerifyReport verify_compact(const std::filesystem::path& path, const VerifyOptions& options = {});

}  // namespace merels
