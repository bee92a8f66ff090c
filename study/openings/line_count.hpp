// Counts the lines of play in which every move keeps the value.
#pragma once

#include <cstdint>
#include <functional>

#include "db/query/database.hpp"
#include "system/loop.hpp"

namespace merels {

inline constexpr int deepest_opening = 100;  // in plies

// A ply may start from this many classes of positions, which then take about 3 GB.
inline constexpr std::size_t most_counted_classes = 50'000'000;

// Calls take(ply, lines) for each ply from 1 to `depth`, as soon as it is counted. Mirror images
// count separately. Throws MissingTableError, or a bad-input Error once there are too many classes,
// or too many lines for 64 bits.
void count_sound_lines(const Database& database, const Position& start, int depth, Loop loop,
                       const std::function<void(int ply, std::uint64_t lines)>& take);

}  // namespace merels
