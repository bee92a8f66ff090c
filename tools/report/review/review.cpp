#include "tools/report/review/review.hpp"

#include <array>
#include <map>
#include <utility>

#include "game/notation/move_names.hpp"
#include "game/notation/notation.hpp"
#include "game/records/replay.hpp"
#include "study/review/explanations.hpp"
#include "system/machine/threads.hpp"
#include "system/text.hpp"
#include "tools/report/advice.hpp"
#include "tools/report/verdict.hpp"

namespace merels {
namespace {

// Advice on a missing table takes a plan of the solve, so `known` keeps it by its message.
void add_advice(Review& review, std::map<std::string, std::string>& known) {
  if (review.doubtful) {
    (review.limit_given ? review.warnings.emplace_back() : review.missing) =
        doubt_text(review.rules, review.draws);
  }
  if (const auto& table = review.missing_table) {
    std::string& advice = known[missing_message(*table) + to_string(table->id.subspace)];
    if (advice.empty()) advice = with_advice(*table);
    review.missing = advice;
  }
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

std::string defeat_text(const Review& review, Colour loser) {
  const std::string reason = lower_case(review.record.tag("Termination").value);
  std::string how = "gave up or lost on time";
  if (reason.find("time") != std::string::npos) how = "lost on time";
  if (reason.find("resign") != std::string::npos) how = "gave up";
  constexpr std::array positions = {" in a lost position",
                                    " in a drawn position, which was not lost",
                                    " in a won position, which was not lost", ""};
  return colour_name(loser) + " " + how +
         positions.at(static_cast<std::size_t>(review.last_outcome(loser)));
}

// The plies before this one of the record, from White's move 1.
std::size_t counted_ply(const Review& review, std::size_t ply) {
  const Position& start = review.plies.empty() ? review.last : review.plies.front().position;
  return start.turn + ply + std::size_t{2} * (std::max(first_written_number(review.record), 1) - 1);
}

}  // namespace

std::vector<Review> review_games(const Databases& databases, std::vector<Record> records,
                                 const ReviewOptions& options, const ReportShare& report) {
  const double valuing = options.explained ? 0.3 : 1;  // of the time, by an estimate
  std::vector<Review> reviews = review_records(databases, std::move(records), on_all_cores(),
                                               part_of(report, 0, valuing), options.limit);
  if (options.explained) explain_mistakes(reviews, on_all_cores(), part_of(report, valuing, 1));
  std::map<std::string, std::string> advice;
  for (Review& review : reviews) add_advice(review, advice);
  return reviews;
}

std::string conclusion(const Review& review) {
  if (review.error) return "";
  const std::string result = review.record.result();
  if (const std::string end = ending_text(review.rules, review.last, review.drawn); !end.empty()) {
    const bool agrees =
        !review.record.states_result() || review.stated_result() == review.result_on_board();
    return agrees ? end : end + ", although the result says " + result;
  }
  if (result == "1-0" || result == "0-1") {
    return defeat_text(review, result == "1-0" ? black : white);
  }
  constexpr std::array positions = {" in a position that Black wins", " in a drawn position",
                                    " in a position that White wins", ""};
  return (result == "*" ? "The record stops" : "The game was drawn") +
         std::string(positions.at(static_cast<std::size_t>(review.last_outcome(white))));
}

std::string move_number(const Review& review, std::size_t ply) {
  const Position& start = review.plies.empty() ? review.last : review.plies.front().position;
  return ply_number(start.turn + ply, first_written_number(review.record));
}

std::vector<Paragraph> mistake_paragraphs(const Review& review, const ReviewedPly& ply,
                                          std::size_t plies_before, Length length,
                                          const ReviewedPly* shown_before) {
  std::vector<Paragraph> paragraphs =
      explanation_paragraphs(review.rules, ply.position, ply.next(review.rules), ply.explanation,
                             counted_ply(review, plies_before), length);
  const std::vector<Move>& win = ply.explanation.win.moves;
  if (shown_before != nullptr && !win.empty() &&
      win == shown_before->explanation.refutation.moves) {
    paragraphs.back() = {"The win that was missed is the line against " +
                         move_number(review, plies_before - 1) + " " +
                         shown_before->name(review.rules) + "."};
  }
  return paragraphs;
}

}  // namespace merels
