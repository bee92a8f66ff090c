#include "study/season/player_summary.hpp"

#include <array>

namespace merels {

void PlayerSummary::add(const Review& review, const PlayerChoice& player, const std::string& file) {
  const Record& record = review.record;
  const std::array plays = {player.includes(record, white), player.includes(record, black)};
  score.add(review.stated_result(), plays[white] ? white : black);
  for (int at = 0; at < std::ssize(review.plies); ++at) {
    const ReviewedPly& ply = review.plies[at];
    if (!plays.at(ply.position.turn)) continue;
    ++moves;
    if (!ply.mistake()) continue;
    mistakes.push_back({file, record.number, at + 1, review.rules, ply, review.decided_by(at)});
  }
}

}  // namespace merels
