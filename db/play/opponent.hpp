// An opponent whose strength is chosen by a level. Level 10 plays from the database. The others use
// only a search, and so go wrong where the danger lies beyond its depth.
#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "db/query/database.hpp"

namespace merels {

inline constexpr int weakest_level = 1;
inline constexpr int perfect_level = 10;

struct Opponent {
  int level = perfect_level;
  std::uint64_t seed = 0;  // chooses among equally good moves; with 0, level 10 plays the first
};

// The opponent's move, or nothing if the game is over. The same arguments always give the same
// move, and any thread may call this. Throws Error for a level outside 1 to 10, and
// MissingTableError if the move depends on a table that is missing.
std::optional<Move> opponent_move(const Database& database, const Position& position,
                                  const Opponent& player);

// The same choice, but only among `moves`. These must be ranked as by Order::pressure for level 10,
// may be in any order for the other levels, and must not be empty.
Move opponent_move_among(const Rules& rules, const Position& position,
                         std::span<const RankedMove> moves, const Opponent& player);

}  // namespace merels
