#include "tools/analysis/review.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <span>
#include <utility>

#include "db/query/batch.hpp"
#include "game/notation/notation.hpp"
#include "game/records/replay.hpp"
#include "game/text.hpp"
#include "tools/analysis/verdict.hpp"
#include "tools/io/advice.hpp"

namespace merels {
namespace {

using Reviews = std::vector<Review*>;

void add_values(const Database& database, const Reviews& reviews) {
  std::vector<Position> positions;
  for (const Review* review : reviews) {
    for (const ReviewedPly& ply : review->plies) positions.push_back(ply.position);
    positions.push_back(review->last);
  }
  const std::vector<Value> values = try_values(database, positions);
  std::size_t at = 0;
  for (Review* review : reviews) {
    const std::size_t first = at;
    for (ReviewedPly& ply : review->plies) {
      ply.before = values[at++];
      // While a capture is pending, the same player is still to act.
      const bool same_player = positions[at].pending_captures > 0;
      ply.after = same_player ? values[at] : value_of_move(ply.move, values[at]);
      if (ply.mistake()) review->decisive_ply = at - first;
    }
    review->last_value = values[at++];
    for (std::size_t i = first; i < at && review->missing.empty(); ++i) {
      if (values[i].outcome == Outcome::unknown) {
        review->missing = with_advice(database.missing_table(positions[i]));
      }
    }
  }
}

void add_best_moves(const Database& database, const Reviews& reviews) {
  std::vector<ReviewedPly*> plies;
  std::vector<Position> positions;
  for (Review* review : reviews) {
    for (ReviewedPly& ply : review->plies) {
      if (ply.before.outcome == Outcome::unknown) continue;
      plies.push_back(&ply);
      positions.push_back(ply.position);
    }
  }
  for_each_chunk(positions, [&](std::span<const std::size_t> indices) {
    for (const std::size_t i : indices) {
      plies[i]->best = database.known_keeping_moves(positions[i], plies[i]->before.outcome);
    }
  });
}

// Our rules count the stones in hand towards the three that may fly. Sanmill's do not.
bool flies_unlike_sanmill(const Rules& rules, const Position& position) {
  return rules.move_while_placing &&
         std::ranges::any_of(std::array{white, black}, [&](Colour side) {
           const int hand = position.hands[side];
           return hand > 0 && rules.may_fly(count(position.stones[side]), hand);
         });
}

// Replays the record, and fills in the plies without their values.
void add_moves(Review& review) {
  const Game game = replay(review.rules, review.record);
  for (std::size_t ply = 0; ply < game.moves.size(); ++ply) {
    review.plies.push_back({game.positions[ply], game.moves[ply]});
  }
  review.last = game.positions.back();
  review.error = game.error;
  const auto differs = [&](const Position& at) { return flies_unlike_sanmill(review.rules, at); };
  if (std::ranges::any_of(game.positions, differs)) {
    review.warnings.emplace_back(
        "a side has three stones in all, some of them in hand; the database lets it fly, but "
        "Sanmill's Lasker Morris allows flying only with an empty hand, so the values may differ");
  }
}

void add_advice(Review& review) {
  if (review.error) {
    review.error->reason =
        with_advice(Error(Fault::bad_input, review.error->reason, review.error->remedy));
  }
  if (!review.wanted_rules) return;
  const std::string command = "merels solve --rules " + describe(*review.wanted_rules);
  // A game that is refused has no warnings.
  if (!review.warnings.empty()) {
    review.warnings.front() += "; make their database with: " + command;
  } else if (review.error) {
    review.error->reason += "; make one for them with: " + command;
  }
}

Outcome outcome_for(Colour colour, const Review& review) {
  const Outcome outcome = review.last_value.outcome;
  return colour == review.last.turn ? outcome : opposite(outcome);
}

std::string result_on_board(const Review& review) {
  const Outcome outcome = outcome_for(white, review);
  if (outcome == Outcome::win) return "1-0";
  return outcome == Outcome::loss ? "0-1" : "1/2-1/2";
}

std::string defeat_text(const Review& review, Colour loser) {
  const std::string reason = lower_case(review.record.tag("Termination").value);
  std::string how = "gave up or lost on time";
  if (reason.find("time") != std::string::npos) how = "lost on time";
  if (reason.find("resign") != std::string::npos) how = "gave up";
  constexpr std::array positions = {" in a lost position",
                                    " in a drawn position, which was not lost",
                                    " in a won position, which was not lost", ""};
  return colour_name(loser) + " " + how +
         positions.at(static_cast<std::size_t>(outcome_for(loser, review)));
}

}  // namespace

std::vector<Review> review_games(const Databases& databases, std::vector<Record> records) {
  std::vector<Review> reviews(records.size());
  std::map<const Database*, Reviews> by_database;
  for (std::size_t i = 0; i < records.size(); ++i) {
    Review& review = reviews[i];
    const Choice choice = choose_database(databases, records[i]);
    review.record = std::move(records[i]);
    review.rules = (choice.database != nullptr ? *choice.database : databases.main).rules();
    review.warnings = choice.warnings;
    review.wanted_rules = choice.wanted_rules;
    if (choice.database == nullptr) {
      review.last = start_position(review.rules);
      review.error = choice.refusal;
    } else {
      add_moves(review);
      by_database[choice.database].push_back(&review);
    }
  }
  for (const auto& [database, games] : by_database) {
    add_values(*database, games);
    add_best_moves(*database, games);
  }
  for (Review& review : reviews) add_advice(review);
  return reviews;
}

bool was_decided(const Review& review, std::optional<int> limit) {
  if (!review.decisive_ply || review.error) return false;
  const auto mistake = review.plies.begin() + (*review.decisive_ply - 1);
  // An unknown value could hide a later mistake.
  const bool all_known = std::none_of(mistake, review.plies.end(), [](const ReviewedPly& ply) {
    return ply.after.outcome == Outcome::unknown;
  });
  if (!all_known || outcome_for(mistake->position.turn, review) != Outcome::loss) return false;
  if (!ending_text(review.rules, review.last).empty()) return true;
  const std::string result = review.record.result();
  if (result != "*") return result == result_on_board(review);
  return !limit || stands(review.last, review.last_value, *limit) != false;
}

std::string conclusion(const Review& review) {
  if (review.error) return "";
  const std::string result = review.record.result();
  if (const std::string end = ending_text(review.rules, review.last); !end.empty()) {
    const bool agrees = !review.record.states_result() || result == result_on_board(review);
    return agrees ? end : end + ", although the result says " + result;
  }
  if (result == "1-0" || result == "0-1") {
    return defeat_text(review, result == "1-0" ? black : white);
  }
  constexpr std::array positions = {" in a position that Black wins", " in a drawn position",
                                    " in a position that White wins", ""};
  return (result == "*" ? "The record stops" : "The game was drawn") +
         std::string(positions.at(static_cast<std::size_t>(outcome_for(white, review))));
}

std::string move_number(const Review& review, std::size_t ply) {
  const int first = std::clamp(review.record.moves.front().number.value_or(1), 1, 1'000'000);
  const std::size_t half = review.plies.front().position.turn + ply;
  return std::to_string(first + half / 2) + (half % 2 == 0 ? "." : "...");
}

}  // namespace merels
