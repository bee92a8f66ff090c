// Reviews recorded games for the program, and says what decided each game and how it ended.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "study/review/review.hpp"

namespace merels {

// Does review_records() on all cores, and adds the commands that would help to its messages.
std::vector<Review> review_games(const Databases& databases, std::vector<Record> records,
                                 std::optional<int> limit, const ReportShare& report = {});

// How the game ended, and how that fits its result, such as "Black gave up or lost on time in a
// drawn position". Empty for a game with an error.
std::string conclusion(const Review& review);

// "12." or "12...": the move number of a ply. Plies are counted from 0.
std::string move_number(const Review& review, std::size_t ply);

}  // namespace merels
