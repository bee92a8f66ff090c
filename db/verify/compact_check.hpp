// Checks a compact file. Its stored values are checked against their moves, one position at a
// time; the others follow from them by the rules.
#pragma once

#include "db/verify/verify.hpp"

namespace merels {

// As verify() for a folder, but with a fiftieth of the sample, and without digests or a record.
VerifyReport verify_compact(const std::filesystem::path& path, const VerifyOptions& options = {});

}  // namespace merels
