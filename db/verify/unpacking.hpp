// Turns a compact file back into the tables of a folder, so that the same checks apply to both.
//
// The stored tables are decoded, and those that the file leaves out are recomputed from them by the
// rules. They are kept in nameless files in the temporary folder, which vanish with the result.
#pragma once

#include "db/compact/compact_store.hpp"
#include "db/verify/verify.hpp"

namespace merels::verification {

// Throws Error if the file is damaged, or if the tables cannot be written.
TableSource unpack(const compact::CompactStore& store, const VerifyOptions& options);

}  // namespace merels::verification
