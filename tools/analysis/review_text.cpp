#include "tools/analysis/review_text.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "game/notation/notation.hpp"
#include "game/text.hpp"
#include "tools/analysis/verdict.hpp"

namespace merels {
namespace {

// Lists the best moves as "a, b or c". A long list is cut short.
std::string alternatives(const Rules& rules, const ReviewedPly& ply) {
  constexpr std::size_t most = 8;
  std::string text;
  for (std::size_t i = 0; i < std::min(ply.best.size(), most); ++i) {
    if (i > 0) text += i + 1 == ply.best.size() ? " or " : ", ";
    text += move_name(rules, ply.position, ply.best[i]);
  }
  if (ply.best.size() > most) text += fmt::format(" or {} more", ply.best.size() - most);
  return text;
}

std::string decision_text(const Review& review, std::optional<int> limit) {
  if (!review.decisive_ply) {
    return review.missing.empty() ? "No move gave anything away"
                                  : "No move is known to have given anything away";
  }
  const std::size_t at = *review.decisive_ply - 1;
  const ReviewedPly& ply = review.plies[at];
  const char* const mistake =
      review.missing.empty() ? "The last mistake was" : "The last known mistake was";
  return fmt::format("{} at ply {}, by {}'s {} {}",
                     was_decided(review, limit) ? "The game was decided" : mistake, at + 1,
                     colour_name(ply.position.turn), move_number(review, at),
                     move_name(review.rules, ply.position, ply.move));
}

}  // namespace

std::string mistake_text(const Rules& rules, const ReviewedPly& ply) {
  const std::string lost = "gives away the " + to_string(ply.before.outcome);
  return ply.best.empty() ? lost : lost + "; " + alternatives(rules, ply) + " would have held it";
}

std::string review_table(const Review& review, std::optional<int> limit) {
  const Record& record = review.record;
  std::string text = fmt::format(
      "Game {}: {} - {}{}\nRules:  {}\n", record.number, record.player(white), record.player(black),
      record.states_result() ? ", " + record.result() : "", describe(review.rules));
  if (!review.plies.empty()) text += "\n  Ply  Move                 Value for its player\n";
  for (std::size_t at = 0; at < review.plies.size(); ++at) {
    const ReviewedPly& ply = review.plies[at];
    const std::string name = move_name(review.rules, ply.position, ply.move);
    text +=
        fmt::format("{:>5}  {:<6} {:<13} {}\n", at + 1, move_number(review, at),
                    name + (ply.mistake() ? "?" : ""), value_text(ply.position, ply.after, limit));
    if (ply.mistake()) text += fmt::format("{:14}{}\n", "", mistake_text(review.rules, ply));
  }
  text += "\n";
  if (!review.plies.empty()) text += decision_text(review, limit) + ".\n";
  text += review.error ? "The review stops here: " + review.error->reason : conclusion(review);
  return printable(text + ".\n");
}

std::string annotated_record(const Review& review, std::optional<int> limit) {
  const Record& record = review.record;
  std::string text;
  std::size_t copied = 0;
  for (std::size_t at = 0; at < review.plies.size(); ++at) {
    const ReviewedPly& ply = review.plies[at];
    std::string comment = value_text(ply.position, ply.after, limit);
    if (ply.mistake()) comment += ": " + mistake_text(review.rules, ply);
    if (review.decisive_ply == at + 1 && was_decided(review, limit)) {
      comment += ". This decided the game";
    }
    if (at + 1 == review.plies.size() && !review.error) comment += ". " + conclusion(review);
    const std::size_t end =
        std::min(record.text.find_first_not_of("!?", record.moves[at].end), record.text.size());
    text += record.text.substr(copied, end - copied) + " {" + comment + "}";
    copied = end;
  }
  return text + record.text.substr(copied) + "\n";
}

}  // namespace merels
