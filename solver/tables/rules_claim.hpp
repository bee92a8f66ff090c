// Lets solvers that start together on an empty folder agree on its rules, without a lock.
#pragma once

#include <filesystem>

#include "db/table/folder.hpp"

namespace merels {

// Throws Error if the folder has tables for other rules.
void require_rules(const Folder& folder, const Rules& rules);

// Call this before writing to `folder`. If there are no tables yet, the first caller's rules are
// recorded at the path `claim`. Throws Error if the tables, or else that claim, have other rules.
void claim_rules(const std::filesystem::path& folder, const std::filesystem::path& claim,
                 const Rules& rules);

// Removes the claim, and any temporary claims that killed solvers have left beside it.
void remove_claim(const std::filesystem::path& claim);

}  // namespace merels
