// Reviews recorded games for the program, and writes the reviews as text, JSON, HTML and records.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "study/review/review.hpp"
#include "study/season/player_summary.hpp"
#include "system/io/html.hpp"
#include "tools/report/explanation_text.hpp"

namespace merels {

struct ReviewOptions {
  std::optional<int> limit = {};  // the no-progress limit to review the games under
  bool explained = false;
};

// Does review_records() on all cores, and adds the commands that would help to its messages.
std::vector<Review> review_games(const Databases& databases, std::vector<Record> records,
                                 const ReviewOptions& options, const ReportShare& report = {});

// How the game ended, and how that fits its result, such as "Black gave up or lost on time in a
// drawn position". Empty for a game with an error.
std::string conclusion(const Review& review);

// "12." or "12...": the move number of a ply. Plies are counted from 0.
std::string move_number(const Review& review, std::size_t ply);

// A table with a row for each ply, the faults of the variations, and then what decided the game.
std::string review_table(const Review& review);

// "Ada - Bo, 1-0"
std::string game_title(const Record& record);

// The rules, with any draw rules that the tables lack.
std::string rules_text(const Review& review);

// What decided the game, and how it ended: two sentences, with `separator` between them.
std::string closing_text(const Review& review, const std::string& separator);

// The explanation of a ply that comes after so many others of the game. It does not repeat a line
// of the ply before, if the reader has been shown that.
std::vector<Paragraph> mistake_paragraphs(const Review& review, const ReviewedPly& ply,
                                          std::size_t plies_before, Length length,
                                          const ReviewedPly* shown_before = nullptr);

// The value of a ply's move, with what the draw rules do to it.
std::string ply_value_text(const Review& review, const ReviewedPly& ply);

// "gives away the win; a1-d1 or b2-b4 would have held it", or nothing if the move is no mistake.
std::string mistake_text(const Rules& rules, const ReviewedPly& ply);

// One player's results, a count of the mistakes by kind, and a line for each.
std::string summary_text(const std::string& name, const PlayerSummary& summary);

// Each is one object, on one line. docs/review.md lists the fields.
std::string review_json(const Review& review, const std::string& file);
std::string summary_json(const std::string& name, const PlayerSummary& summary);

// A page to print is reviews_beginning(), a section for each game, and page_end(). The mistakes of
// the chosen players get diagrams.
Html reviews_beginning(const Review& first);
Html review_html(const Review& review, const PlayerChoice& players);

// The record as it was written, with a tag for the rules that valued it and a comment after each
// move. Those of an earlier annotation are replaced.
std::string annotated_record(const Review& review);

}  // namespace merels
