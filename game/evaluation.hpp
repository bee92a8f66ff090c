// Judges a position at a glance, where a search stops.
#pragma once

#include <cstdint>

#include "game/position.hpp"

namespace merels {

enum class Evaluation : std::uint8_t {
  stones,             // the lead in stones, at `stone_score` each
  stones_and_slides,  // that, plus the lead in possible slides
  length,             // how soon a decided game ends: higher is a quicker win or a slower loss
};

// What a stone is worth in slides. This is an estimate, and has not been tuned.
inline constexpr int stone_score = 6;

// The score for the side to move, which is the same for all images of a position.
int evaluate(const Rules& rules, const Position& position, Evaluation evaluation);

}  // namespace merels
