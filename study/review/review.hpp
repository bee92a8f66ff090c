// Reviews recorded games: finds the value of each move, and the moves that would have been as good.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "db/query/batch.hpp"
#include "game/notation/notation.hpp"
#include "study/explain/explanation.hpp"
#include "study/play/draw_check.hpp"
#include "study/review/record_rules.hpp"
#include "system/loop.hpp"

namespace merels {

struct ReviewedPly {
  Position position = {};  // before the move
  Move move = {};
  int number = 0;         // the move number of `position`, for its FEN
  bool too_late = false;  // a draw rule had ended the game before this move
  bool stops = false;     // the record ends before this move's capture

  // The tables' values of the position and of the move, for the player who moved, and whether they
  // stand under the draw rules. The move's distances include the move.
  CheckedValue checked_before = {};
  CheckedValue checked_after = {};

  std::vector<Move> best = {};  // the moves that are known to keep the outcome of before()
  std::optional<std::vector<Move>> best_in_tables = {};  // if the draw rules have changed `best`
  Explanation explanation = {};  // of a mistake, once explain_mistakes() has made it

  // The same two values under the draw rules.
  [[nodiscard]] Value before() const { return checked_before.under_rules(); }
  [[nodiscard]] Value after() const { return checked_after.under_rules(); }

  [[nodiscard]] std::string name(const Rules& rules) const {
    return recorded_name(rules, position, move, stops);
  }

  // The position after the move.
  [[nodiscard]] Position next(const Rules& rules) const {
    const int owed = stops ? captures_owed(rules, position, move) - count(move.taken) : 0;
    return play_part(rules, position, move, owed);
  }

  // Whether the move is known to have made the outcome worse.
  [[nodiscard]] bool mistake() const { return worsens(before(), after()); }

  // Whether it has done so in the tables, but the draw rules may change that.
  [[nodiscard]] bool doubtful_mistake() const {
    const bool open = !checked_before.stands || !checked_after.stands;
    return open && checked_after.stands != false &&
           worsens(checked_before.value, checked_after.value);
  }

 private:
  [[nodiscard]] bool worsens(const Value& from, const Value& to) const {
    return !too_late && from.outcome != Outcome::unknown && to.outcome < from.outcome;
  }
};

// A line in round brackets. It counts for nothing in the rest of the review.
struct ReviewedVariation {
  int first_ply = 0;                    // how many plies of the game come before it
  int depth = 1;                        // 2 for a variation of a variation, and so on
  std::vector<ReviewedPly> plies = {};  // up to the error, if there is one
  Position last = {};
  std::vector<std::size_t> ends = {};      // of all its written moves, in Record::text
  std::vector<std::string> comments = {};  // after each of them
  std::optional<RecordError> error = {};
};

struct Review {
  Record record = {};
  const Database* database = nullptr;  // null if the record's rules were refused
  Rules rules = {};
  DrawRules draws = {};      // those that the record or the caller states
  bool limit_given = false;  // by the caller, who asks how the tables' values fare under it
  std::vector<ReviewedPly> plies = {};  // up to the error, if there is one
  Position last = {};
  int last_number = 0;                   // the move number there
  CheckedValue checked_last = {};        // the value for the side to move there
  Draw drawn = Draw::none;               // the rule that has drawn the game there
  std::optional<int> decisive_ply = {};  // the last mistake, counted from 1
  std::optional<RecordError> error = {};
  std::vector<ReviewedVariation> variations = {};  // in the order of the text
  std::vector<std::string> warnings = {};  // about the rules; `record` has those about the text
  std::optional<Rules> wanted_rules = {};  // whose database the refusal or first warning asks for
  std::optional<MissingTable> missing_table = {};  // the first that a value needs
  std::string missing = {};  // the same, in words, or else why values are open
  bool doubtful = false;     // the draw rules leave some values of the main line open

  // Calls `use` with the plies and the last position of each line, the main line first.
  void for_each_line(const auto& use) {
    use(plies, last);
    for (ReviewedVariation& variation : variations) use(variation.plies, variation.last);
  }

  // The rules that valued the game, with its limits even if the tables lack those.
  [[nodiscard]] Rules limited_rules() const { return with_limits(rules, draws); }

  // White's result as the record states it, and as the moves give it if they end the game. Each is
  // unknown if there is none. They need no table.
  [[nodiscard]] Outcome stated_result() const;
  [[nodiscard]] Outcome result_on_board() const;

  // The value of the last position under the draw rules, and its outcome for one side.
  [[nodiscard]] Value last_value() const { return checked_last.under_rules(); }
  [[nodiscard]] Outcome last_outcome(Colour colour) const;

  // Whether the ply at this index decided the game: it is the last mistake, it left a lost position
  // that stayed lost to the end of the record, and the result does not say otherwise.
  [[nodiscard]] bool decided_by(std::size_t ply) const {
    return decisive_ply == ply + 1 && decided();
  }
  [[nodiscard]] bool decided() const;

  // The warnings about the rules, and then those about the text.
  [[nodiscard]] std::string all_warnings(std::string_view separator) const;

  // The moves before the ply at this index, if the game began at the start position.
  [[nodiscard]] std::optional<std::vector<Move>> moves_before(std::size_t ply) const;
};

// A review for each record, in order. A bad record, or one of other rules, gets an `error`: only a
// damaged database throws. Many games at once are much quicker than one at a time. A no-progress
// `limit` replaces any that the records state.
std::vector<Review> review_records(const Databases& databases, std::vector<Record> records,
                                   Loop loop, const ReportShare& report = {},
                                   std::optional<int> limit = {});

}  // namespace merels
