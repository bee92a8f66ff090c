// Reviews recorded games for the program, and writes the reviews as text, JSON and records.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "study/review/review.hpp"
#include "study/season/player_summary.hpp"

namespace merels {

// Does review_records() on all cores, and adds the commands that would help to its messages.
std::vector<Review> review_games(const Databases& databases, std::vector<Record> records,
                                 std::optional<int> limit, const ReportShare& report = {});

// How the game ended, and how that fits its result, such as "Black gave up or lost on time in a
// drawn position". Empty for a game with an error.
std::string conclusion(const Review& review);

// "12." or "12...": the move number of a ply. Plies are counted from 0.
std::string move_number(const Review& review, std::size_t ply);

// A table with a row for each ply, the faults of the variations, and then what decided the game.
std::string review_table(const Review& review);

// The value of a ply's move, with what the draw rules do to it.
std::string ply_value_text(const Review& review, const ReviewedPly& ply);

// "gives away the win; a1-d1 or b2-b4 would have held it", or nothing if the move is no mistake.
std::string mistake_text(const Rules& rules, const ReviewedPly& ply);

// One player's results, a count of the mistakes by kind, and a line for each.
std::string summary_text(const std::string& name, const PlayerSummary& summary);

// Each is one object, on one line. docs/review.md lists the fields.
std::string review_json(const Review& review, const std::string& file);
std::string summary_json(const std::string& name, const PlayerSummary& summary);

// The record as it was written, with a tag for the rules that valued it and a comment after each
// move. Those of an earlier annotation are replaced.
std::string annotated_record(const Review& review);

}  // namespace merels
