// Checks a compact file: its checksums, and then a sample of its stored values against their moves.
// For a full check the file is unpacked (unpacking.hpp), and then checked like a folder.
#pragma once

#include "db/verify/verify.hpp"

namespace merels {

// Like verify() for a folder, but only a full check covers the counts and the digests.
VerifyReport verify_compact(const std::filesystem::path& path, const VerifyOptions& options = {});

}  // namespace merels
