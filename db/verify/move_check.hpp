// The plain check: lists a position's legal moves with the move generator of game/, and looks up
// where each one leads. The sample uses it, and tests compare the full check with it.
// Positions come in batches only so that a block is decoded once for all that need it.
#pragma once

#include <span>
#include <vector>

#include "db/verify/table_catalog.hpp"

namespace merels::verification {

// A larger batch decodes fewer blocks twice, but needs more memory: checking a distance lists every
// position two plies ahead. The size is an estimate.
inline constexpr std::size_t largest_batch = 2048;

// Draws `size` different slots below `slots`, for the sample of a subspace.
std::vector<Slot> draw_slots(const Subspace& subspace, Slot slots, std::uint64_t size,
                             std::uint64_t seed);

// Returns what the file of table `id` holds in these very slots, which may be padding.
std::vector<Verdict> verdicts_in_slots(const TableCatalog& catalog, const TableId& id,
                                       std::span<const Slot> slots);

// Returns what table `id` holds for each position. Win distances are not stored, so they are
// computed from the moves.
std::vector<Verdict> stored_verdicts(const TableCatalog& catalog, const TableId& id,
                                     std::span<const Stones> batch);

// Returns what the table should hold, according to the tables that the moves lead into.
std::vector<Verdict> implied_verdicts(const TableCatalog& catalog, const TableId& id,
                                      std::span<const Stones> batch);

// Draws `size` slots from the subspace's table of wins, which must have that many, and checks their
// positions in each table of the subspace that can be checked.
std::vector<Mismatch> check_sample(const TableCatalog& catalog, const Subspace& subspace,
                                   std::uint64_t size, std::uint64_t seed);

}  // namespace merels::verification
