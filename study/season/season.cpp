#include "study/season/season.hpp"

#include <algorithm>
#include <tuple>

#include "study/season/player_choice.hpp"
#include "system/io/names.hpp"

namespace merels {
namespace {

void count_move(Standing& standing, const ReviewedPly& ply) {
  MoveCount& phase = subspace_of(ply.position).moving_phase() ? standing.moving : standing.placing;
  ++phase.moves;
  if (!ply.mistake()) return;
  ++phase.mistakes;
  ++(ply.before().outcome == Outcome::win ? standing.wins_let_slip : standing.draws_given_away);
}

}  // namespace

std::optional<double> MoveCount::per_hundred() const {
  if (moves == 0) return std::nullopt;
  return 100 * static_cast<double>(mistakes) / static_cast<double>(moves);
}

void Score::add(Outcome result, Colour colour) {
  if (colour == black) result = opposite(result);
  if (result == Outcome::win) ++wins;
  if (result == Outcome::draw) ++draws;
  if (result == Outcome::loss) ++losses;
  if (result == Outcome::unknown) ++unfinished;
}

Outcome counted_result(const Review& review) {
  const Outcome stated = review.stated_result();
  return stated != Outcome::unknown ? stated : review.result_on_board();
}

void Season::add(const Review& review, Colour colour, const std::string& file) {
  const std::string name = player_name(review.record, colour);
  Player& player = players_[name_key(name)];
  Standing& standing = player.standing;
  if (player.games_by_spelling[name]++ == 0) standing.spellings.push_back(name);
  standing.named = has_name(review.record, colour);
  if (!review.error || !review.plies.empty())
    standing.rules.insert(describe(review.limited_rules()));
  standing.score.add(counted_result(review), colour);
  for (std::size_t i = 0; i < review.plies.size(); ++i) {
    const ReviewedPly& ply = review.plies[i];
    if (ply.position.turn != colour) continue;
    if (ply.before().outcome == Outcome::unknown || ply.after().outcome == Outcome::unknown) {
      ++standing.unknown_moves;
      continue;
    }
    count_move(standing, ply);
    player.openings.add(review, i, file);
  }
}

std::vector<Standing> Season::standings() const {
  std::vector<Standing> table;
  for (const auto& entry : players_) {
    const Player& player = entry.second;
    Standing& row = table.emplace_back(player.standing);
    row.openings = player.openings.worst_first();
    std::stable_sort(row.spellings.begin(), row.spellings.end(),
                     [&](const std::string& a, const std::string& b) {
                       return player.games_by_spelling.at(a) > player.games_by_spelling.at(b);
                     });
  }
  const auto order = [](const Standing& row) {
    return std::tuple(!row.named, -row.score.points(), row.score.games());
  };
  std::stable_sort(table.begin(), table.end(),
                   [&](const Standing& a, const Standing& b) { return order(a) < order(b); });
  return table;
}

}  // namespace merels
