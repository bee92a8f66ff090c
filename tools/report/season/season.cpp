#include "tools/report/season/season.hpp"

#include <algorithm>
#include <tuple>

#include "system/io/names.hpp"
#include "system/text.hpp"
#include "tools/cli/player_choice.hpp"
#include "tools/report/verdict.hpp"

namespace merels {
namespace {

// Both results are White's.
Outcome stated_result(const Record& record) {
  const std::string result = record.result();
  if (result == "*") return Outcome::unknown;
  if (result == "1/2-1/2") return Outcome::draw;
  return result == "1-0" ? Outcome::win : Outcome::loss;
}

// This needs no table, so that the results are right with any database.
Outcome board_result(const Review& review) {
  const Position& last = review.last;
  if (review.error) return Outcome::unknown;
  const Ending end = ending(review.rules, last);
  if (review.drawn != Draw::none || end == Ending::full_board) return Outcome::draw;
  if (end == Ending::none) return Outcome::unknown;
  return last.turn == white ? Outcome::loss : Outcome::win;
}

void count_result(Standing& standing, Outcome result) {
  if (result == Outcome::win) ++standing.wins;
  if (result == Outcome::draw) ++standing.draws;
  if (result == Outcome::loss) ++standing.losses;
  if (result == Outcome::unknown) ++standing.unfinished;
}

void count_move(Standing& standing, const ReviewedPly& ply) {
  MoveCount& phase = subspace_of(ply.position).moving_phase() ? standing.moving : standing.placing;
  ++phase.moves;
  if (!ply.mistake()) return;
  ++phase.mistakes;
  ++(ply.before.outcome == Outcome::win ? standing.wins_let_slip : standing.draws_given_away);
}

}  // namespace

std::optional<double> MoveCount::per_hundred() const {
  if (moves == 0) return std::nullopt;
  return 100 * static_cast<double>(mistakes) / static_cast<double>(moves);
}

Outcome counted_result(const Review& review) {
  const Outcome stated = stated_result(review.record);
  return stated != Outcome::unknown ? stated : board_result(review);
}

std::string doubt_about_result(const Review& review) {
  const Outcome counted = counted_result(review);
  const Outcome on_board = board_result(review);
  if (on_board != Outcome::unknown && on_board != counted) {
    return "the stated result " + review.record.result() +
           " is counted, but the moves say otherwise: " +
           ending_text(review.rules, review.last, review.drawn);
  }
  const std::string tag = review.record.tag("Result").value;
  if (counted == Outcome::unknown && tag.find_first_not_of("*?- ") != std::string::npos) {
    return "the result " + quote(tag) +
           " is not 1-0, 0-1 or 1/2-1/2, so the game counts as unfinished";
  }
  return "";
}

void Season::add(const Review& review, Colour colour, const std::string& file) {
  const std::string name = player_name(review.record, colour);
  Player& player = players_[name_key(name)];
  Standing& standing = player.standing;
  if (player.games_by_spelling[name]++ == 0) standing.spellings.push_back(name);
  standing.named = has_name(review.record, colour);
  if (!review.error || !review.plies.empty())
    standing.rules.insert(describe(review.limited_rules()));
  const Outcome result = counted_result(review);
  count_result(standing, colour == white ? result : opposite(result));
  for (std::size_t i = 0; i < review.plies.size(); ++i) {
    const ReviewedPly& ply = review.plies[i];
    if (ply.position.turn != colour) continue;
    if (ply.before.outcome == Outcome::unknown || ply.after.outcome == Outcome::unknown) {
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
    return std::tuple(!row.named, -row.points(), row.games());
  };
  std::stable_sort(table.begin(), table.end(),
                   [&](const Standing& a, const Standing& b) { return order(a) < order(b); });
  return table;
}

}  // namespace merels
