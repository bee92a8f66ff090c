// Writes a reviewed game as a record again, with the review in its comments.
#pragma once

#include <string>

#include "study/review/review.hpp"

namespace merels {

// The record as it was written, with a tag for the rules that valued it and a comment after each
// move. Those of an earlier annotation are replaced.
std::string annotated_record(const Review& review);

}  // namespace merels
