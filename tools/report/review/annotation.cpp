
#include <algorithm>
#include <array>
#include <map>
#include <string_view>

#include "game/records/prose.hpp"
#include "game/records/rule_statement.hpp"
#include "system/text.hpp"
#include "tools/report/review/review.hpp"
#include "tools/report/verdict.hpp"

namespace merels {
namespace {

constexpr std::string_view unplayable = "not valued: ";

struct MoveComment {
  std::string value;
  std::string why = {};  // A mistake's explanation is a second comment.
};

// The comments to add, by where their moves end in the record's text.
using MoveComments = std::map<std::size_t, MoveComment>;

MoveComment ply_comment(const Review& review, const ReviewedPly& ply, std::size_t plies_before,
                        const std::string& written) {
  const std::string value = ply_value_text(review, ply);
  const std::string mistake = mistake_text(review.rules, ply);
  const std::string why = in_one_line(mistake_paragraphs(review, ply, plies_before, Length::brief));
  // An opening tree gives the reason in a comment already, and the line as moves.
  const std::string& reason = ply.explanation.refutation.reason.sentence;
  const bool is_given = !reason.empty() && written.ends_with(reason);
  return {mistake.empty() ? value : value + ": " + mistake, is_given ? "" : why};
}

MoveComments comments_of(const Review& review) {
  MoveComments comments;
  for (std::size_t at = 0; at < review.plies.size(); ++at) {
    const WrittenMove& move = review.record.moves[at];
    comments[move.end] = ply_comment(review, review.plies[at], at, move.comment);
    std::string& comment = comments[move.end].value;
    if (review.decided_by(at)) comment += ". This decided the game";
    if (at + 1 == review.plies.size() && !review.error) comment += ". " + conclusion(review);
  }
  for (const ReviewedVariation& variation : review.variations) {
    for (std::size_t at = 0; at < variation.plies.size(); ++at) {
      comments[variation.ends[at]] = ply_comment(review, variation.plies[at],
                                                 variation.first_ply + at, variation.comments[at]);
    }
    if (!variation.error) continue;
    std::string& comment = comments[variation.ends[variation.plies.size()]].value;
    comment = std::string(unplayable) + variation.error->reason;
    std::ranges::replace(comment, '}', '?');
  }
  return comments;
}

// Whether a review could have written this part of a comment.
bool is_review_clause(std::string_view clause) {
  constexpr std::array fronts = {
      "next capture in ",         "because of the ",    "but perhaps a draw ",
      "may give away the ",       "gives away the ",    "This decided ",
      "The record stops",         "The game was drawn", "Drawn by ",
      "The board is full",        "which was not lost", "which is a draw",
      "although the result says "};
  constexpr std::array endings = {" would have held it", " and has lost",
                                  " in a lost position", " in a drawn position",
                                  " in a won position",  " lost on time"};
  return shaped_like_move(clause) ||
         std::ranges::any_of(fronts, [&](auto front) { return clause.starts_with(front); }) ||
         std::ranges::any_of(endings, [&](auto ending) { return clause.ends_with(ending); });
}

// A comment to which someone has added words of their own is no longer the review's.
bool is_review_comment(std::string_view comment) {
  if (comment.starts_with(unplayable)) return true;
  const std::vector<std::string_view> clauses = words(comment, ",.:;");
  const std::vector<std::string_view> value = words(clauses.empty() ? "" : clauses.front());
  const bool has_distance = value.size() == 4 && value[1] == "in" && value[3].starts_with("pl");
  if (value.size() != 1 && !has_distance) return false;
  constexpr std::array<std::string_view, 4> outcomes = {"win", "draw", "loss", "unknown"};
  return std::ranges::find(outcomes, value.front()) != outcomes.end() &&
         std::all_of(clauses.begin() + 1, clauses.end(),
                     [](std::string_view clause) { return is_review_clause(trimmed(clause)); });
}

// The bytes at the front of `text` that hold an earlier annotation's comment. Only in a record that
// Merels wrote is a comment taken for one if it differs from the new `comment`.
std::size_t earlier_comment_size(std::string_view text, const std::string& comment, bool ours) {
  const std::size_t open = text.find_first_not_of(blanks);
  if (open == std::string_view::npos || text[open] != '{') return 0;
  const std::size_t close = text.find('}', open);
  if (close == std::string_view::npos) return 0;
  const std::string_view earlier = text.substr(open + 1, close - open - 1);
  return words(earlier) == words(comment) || (ours && is_review_comment(earlier)) ? close + 1 : 0;
}

std::string with_rules_tag(std::string text, const Review& review) {
  const Rules rules = review.limited_rules();
  const std::string tag = std::string("[") + own_rules_tag + " \"" + describe(rules) + "\"]";
  const Tag earlier = review.record.tag(own_rules_tag);
  const std::size_t name = earlier.name.empty() ? std::string::npos : text.find(earlier.name + " ");
  const std::size_t open = text.rfind('[', name);
  if (name == std::string::npos || open == std::string::npos) return tag + "\n" + text;
  return text.replace(open, text.find(']', name) + 1 - open, tag);
}

}  // namespace

std::string annotated_record(const Review& review) {
  const std::string_view written = review.record.text;
  if (review.database == nullptr || written.empty()) return review.record.text + "\n";
  const bool ours = !review.record.tag(own_rules_tag).value.empty();
  std::string text;
  std::size_t copied = 0;
  for (const auto& [end, comment] : comments_of(review)) {
    text.append(written.substr(copied, end - copied)) += " {" + comment.value + "}";
    copied = end + earlier_comment_size(written.substr(end), comment.value, ours);
    if (comment.why.empty()) continue;
    text += " {" + comment.why + "}";
    copied += earlier_comment_size(written.substr(copied), comment.why, false);
  }
  return with_rules_tag(text.append(written.substr(copied)), review) + "\n";
}

}  // namespace merels
