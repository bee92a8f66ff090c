// Orders the drawing moves by how likely they are to make the opponent go wrong. This is a
// heuristic, and needs only outcomes.
#pragma once

#include <vector>

#include "db/query/database.hpp"

namespace merels {

// Puts the drawing moves of `moves`, which Database::moves() gave for `position`, in order of
// pressure, highest first, and fills in their `pressure`. Wins, losses and unknown moves stay where
// they are.
//
// Replies into missing tables count as safe. The same position always gives the same order.
void sort_by_pressure(const Database& database, const Position& position,
                      std::vector<RankedMove>& moves);

// The replies that a move's pressure counts as losing.
std::vector<Move> losing_replies(const Database& database, const Position& position,
                                 const RankedMove& move);

}  // namespace merels
