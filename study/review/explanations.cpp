#include "study/review/explanations.hpp"

#include <atomic>

namespace merels {
namespace {

struct MistakeToExplain {
  const Database* database = nullptr;
  ReviewedPly* ply = nullptr;
  // This is the ply before, if its refutation is the win that this ply has missed.
  const ReviewedPly* previous = nullptr;
};

bool needs_explanation(const ReviewedPly& ply) {
  return ply.mistake() && ply.checked_after.stands != false;
}

// Most missed wins have been given away just before, and need not be played out twice.
bool has_given_win(const ReviewedPly& earlier, const ReviewedPly& ply) {
  const Colour winner = ply.position.turn;
  return needs_explanation(earlier) && earlier.checked_after.value.outcome == Outcome::loss &&
         Aim::from(earlier.position, winner) == Aim::from(ply.position, winner);
}

void explain_mistake(const MistakeToExplain& mistake) {
  const Database& database = *mistake.database;
  ReviewedPly& ply = *mistake.ply;
  ply.explanation.refutation = refutation_of(database, ply.position, ply.next(database.rules()),
                                             ply.checked_after.value.outcome);
  if (ply.before().outcome == Outcome::win && mistake.previous == nullptr) {
    ply.explanation.win = explained_win(database, ply.position);
  }
}

}  // namespace

void explain_mistakes(std::span<Review> reviews, Loop loop, const ReportShare& report) {
  std::vector<MistakeToExplain> mistakes;
  for (Review& review : reviews) {
    review.for_each_line([&](std::vector<ReviewedPly>& plies, const Position& /*last*/) {
      for (std::size_t at = 0; at < plies.size(); ++at) {
        if (!needs_explanation(plies[at])) continue;
        const bool given = at > 0 && has_given_win(plies[at - 1], plies[at]);
        mistakes.push_back({review.database, &plies[at], given ? &plies[at - 1] : nullptr});
      }
    });
  }
  std::atomic<std::size_t> done = 0;
  loop(mistakes.size(), [&](std::size_t i) {
    explain_mistake(mistakes[i]);
    if (report) report(static_cast<double>(++done) / static_cast<double>(mistakes.size()));
  });
  for (const MistakeToExplain& mistake : mistakes) {
    if (mistake.previous == nullptr) continue;
    mistake.ply->explanation.win = mistake.previous->explanation.refutation;
  }
}

}  // namespace merels
