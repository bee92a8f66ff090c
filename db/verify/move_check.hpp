// The plain check: list a position's legal moves, and look up where each leads.
// Positions come in batches only so that a block is decoded once for all that need it.
#pragma once

#include <span>
#include <vector>

#include "db/verify/inventory.hpp"

namespace merels::verification {

// What table `id` holds for each arrangement. Win distances are those that the moves imply.
std::vector<Verdict> stored_verdicts(const Inventory& inventory, const TableId& id,
                                     std::span<const Stones> batch);

// What it should hold, going by the tables that the moves lead into.
std::vector<Verdict> implied_verdicts(const Inventory& inventory, const TableId& id,
                                      std::span<const Stones> batch);

// Checks the positions in `size` slots of a subspace's table of wins, which must have that many, in
// each of its tables that can be checked.
std::vector<Mismatch> check_sample(const Inventory& inventory, const Subspace& subspace,
                                   std::uint64_t size, std::uint64_t seed);

}  // namespace merels::verification
