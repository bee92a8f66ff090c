// Applies a game's draw rules to a review whose values have come from tables that lack them.
#pragma once

#include "study/review/review.hpp"

namespace merels {

// Corrects the values and the best moves of every line. A value that is left open becomes unknown.
void apply_draw_rules(Review& review);

}  // namespace merels
