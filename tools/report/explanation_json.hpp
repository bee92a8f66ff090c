// The JSON fields of explanations, which docs/review.md lists.
#pragma once

#include "study/explain/explanation.hpp"
#include "system/io/json_values.hpp"

namespace merels {

// Adds the line's moves under this name, and its `reason` and `motif`.
void add_line(Json& object, const char* name, const Rules& rules, const Position& start,
              const ExplainedLine& line);

// Adds `refutation`, `reason`, `motif` and `win`, for a move that leads from `before` to `after`.
void add_explanation(Json& object, const Rules& rules, const Position& before,
                     const Position& after, const Explanation& explanation);

// An object with `line`, `reason` and `motif`, or null if the line is empty.
Json win_json(const Rules& rules, const Position& start, const ExplainedLine& win);

}  // namespace merels
