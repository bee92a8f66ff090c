// Gives the mistakes of reviewed games their refutations and reasons.
#pragma once

#include <span>

#include "study/review/review.hpp"

namespace merels {

// Fills in the `explanation` of each mistake, in the variations too. What only a draw rule decides
// is not explained.
void explain_mistakes(std::span<Review> reviews, Loop loop, const ReportShare& report = {});

}  // namespace merels
