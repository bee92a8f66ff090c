// Makes progress in a won position from outcomes alone. The tables then say which moves keep the
// win, but a player who takes any of them may go round in circles for ever.
#pragma once

#include <random>
#include <span>

#include "db/query/database.hpp"
#include "game/draw_rules.hpp"

namespace merels {

// Chooses among `winning` moves that are quiet and do not end the game. It takes the one that
// forces progress soonest, if a search finds it, and otherwise a promising move to a new position.
Move progressing_move(const Database& database, History game, std::span<const RankedMove> winning,
                      std::mt19937_64 random);

}  // namespace merels
