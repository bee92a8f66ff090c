// Reviews recorded games: finds the value of each move, and the mistake that decided the game.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "db/review/record_rules.hpp"

namespace merels {

struct ReviewedPly {
  Position position = {};  // before the move
  Move move = {};
  Value before = {};            // of the position, for the player who moved
  Value after = {};             // of the move, for the same player; its distances include the move
  std::vector<Move> best = {};  // the moves that are known to keep the outcome of `before`

  // Whether the move is known to have made the outcome worse.
  [[nodiscard]] bool mistake() const {
    return before.outcome != Outcome::unknown && after.outcome < before.outcome;
  }
};

struct Review {
  Record record = {};
  Rules rules = {};
  std::vector<ReviewedPly> plies = {};  // up to the error, if there is one
  Position last = {};
  Value last_value = {};                 // for the side to move there
  std::optional<int> decisive_ply = {};  // the last mistake, counted from 1
  std::optional<RecordError> error = {};
  std::vector<std::string> warnings = {};  // about the rules; `record` has those about the text
  std::optional<Rules> wanted_rules = {};  // whose database the refusal or first warning asks for
  std::string missing = {};  // if a value is unknown: which table, and the command that makes it
};

// A review for each record, in order. A bad record, or one of other rules, gets an `error`: only a
// damaged database throws. Many games at once are much quicker than one at a time.
std::vector<Review> review_games(const Databases& databases, std::vector<Record> records);

// Whether the last mistake decided the game: it left a lost position, which stayed lost to the end
// of the record, and neither the result nor the no-progress `limit` says otherwise.
bool was_decided(const Review& review, std::optional<int> limit);

// How the game ended, and how that fits its result, such as "Black gave up or lost on time in a
// drawn position". Empty for a game with an error.
std::string conclusion(const Review& review);

// "12." or "12...": the move number of a ply. Plies are counted from 0.
std::string move_number(const Review& review, std::size_t ply);

}  // namespace merels
