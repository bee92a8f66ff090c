// The plain check of reachable positions: takes moves back with the generators of game/, and looks
// up where each one comes from. A cycle of wrong marks can pass it, but not the full check.
#pragma once

#include <vector>

#include "db/verify/table_catalog.hpp"

namespace merels::verification {

// Draws `size` slots, padding included, from the subspace's table of reachable positions, which
// must have that many. It checks them there and, under a limit, in the table of those in time.
std::vector<Mismatch> check_reachable_sample(const TableCatalog& catalog, const Subspace& subspace,
                                             std::uint64_t size, std::uint64_t seed);

}  // namespace merels::verification
