// Reviews recorded games: finds the value of each move, and the moves that would have been as good.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "db/query/batch.hpp"
#include "db/review/record_rules.hpp"
#include "db/system/loop.hpp"

namespace merels {

struct ReviewedPly {
  Position position = {};  // before the move
  Move move = {};
  Value before = {};            // of the position, for the player who moved
  Value after = {};             // of the move, for the same player; its distances include the move
  std::vector<Move> best = {};  // the moves that are known to keep the outcome of `before`
  int number = 0;               // the move number of `position`, for its FEN

  // Whether the move is known to have made the outcome worse.
  [[nodiscard]] bool mistake() const {
    return before.outcome != Outcome::unknown && after.outcome < before.outcome;
  }
};

// A line in round brackets. It counts for nothing in the rest of the review.
struct ReviewedVariation {
  int first_ply = 0;                    // how many plies of the game come before it
  int depth = 1;                        // 2 for a variation of a variation, and so on
  std::vector<ReviewedPly> plies = {};  // up to the error, if there is one
  Position last = {};
  std::vector<std::size_t> ends = {};  // of all its written moves, in Record::text
  std::optional<RecordError> error = {};
};

struct Review {
  Record record = {};
  Rules rules = {};
  std::vector<ReviewedPly> plies = {};  // up to the error, if there is one
  Position last = {};
  int last_number = 0;                   // the move number there
  Value last_value = {};                 // for the side to move there
  std::optional<int> decisive_ply = {};  // the last mistake, counted from 1
  std::optional<RecordError> error = {};
  bool refused = false;                // the error is about its rules, so nothing was valued
  std::optional<int> draw_after = {};  // as in Choice
  std::vector<ReviewedVariation> variations = {};  // in the order of the text
  std::vector<std::string> warnings = {};  // about the rules; `record` has those about the text
  std::optional<Rules> wanted_rules = {};  // whose database the refusal or first warning asks for
  std::optional<MissingTable> missing_table = {};  // the first that a value needs
  std::string missing = {};                        // the same, in words
};

// A review for each record, in order. A bad record, or one of other rules, gets an `error`: only a
// damaged database throws. Many games at once are much quicker than one at a time.
std::vector<Review> review_records(const Databases& databases, std::vector<Record> records,
                                   Loop loop, const ReportShare& report = {});

}  // namespace merels
