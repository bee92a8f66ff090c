// An opponent whose strength is chosen by a level. Level 10 plays from the database. The others use
// only a search, and so go wrong where the danger lies beyond its depth.
#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "study/play/draw_check.hpp"

namespace merels {

inline constexpr int weakest_level = 1;
inline constexpr int perfect_level = 10;

struct Opponent {
  int level = perfect_level;
  std::uint64_t seed = 0;  // chooses among equally good moves; with 0, level 10 plays the first
};

struct ChosenMove {
  Move move = {};
  bool perfect = false;  // whether it is known that no move does better under the draw rules
};

// The opponent's move from the game's last position, or nothing if the game is over. The same
// arguments always give the same move. Throws Error for a level outside 1 to 10, and
// MissingTableError if the move depends on a table that is missing.
std::optional<ChosenMove> choose_move(DrawCheck& check, History game, const Opponent& player);

// The same choice, but only among `moves`. These must be ranked as by Order::pressure for level 10,
// may be in any order for the other levels, and must not be empty.
ChosenMove choose_among(DrawCheck& check, History game, std::span<const RankedMove> moves,
                        const Opponent& player);

// choose_move() for a position without a history, under the database's own rules.
std::optional<Move> opponent_move(const Database& database, const Position& position,
                                  const Opponent& player);

}  // namespace merels
