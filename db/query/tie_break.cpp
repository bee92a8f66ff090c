#include "db/query/tie_break.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "game/search.hpp"

namespace merels {
namespace {

// The plies that are searched, the move included. On the positions that the evaluation was fitted
// to, a fourth ply saved about 0.3 plies a move more, and took six times as long.
constexpr int tie_break_depth = 3;

}  // namespace

bool ties_with(const RankedMove& a, const RankedMove& b) {
  // Among wins without distances, a placement or capture at least makes progress.
  const bool unguided_win = a.value.outcome == Outcome::win && !a.value.dtc && !a.ends_game;
  return a.value == b.value && a.ends_game == b.ends_game &&
         (!unguided_win || places_or_takes(a.move) == places_or_takes(b.move));
}

bool length_is_unknown(const RankedMove& move) {
  const Outcome outcome = move.value.outcome;
  return (outcome == Outcome::win || outcome == Outcome::loss) && !move.value.dtw &&
         !move.ends_game;
}

int tie_break_score(const Rules& rules, const Position& position, const Move& move) {
  return Search(rules, Evaluation::length).score(position, move, tie_break_depth);
}

void break_ties(const Rules& rules, const Position& position, std::span<RankedMove> moves) {
  if (moves.size() < 2 || !length_is_unknown(moves[0]) || !ties_with(moves[0], moves[1])) return;
  Search search(rules, Evaluation::length);
  std::vector<std::pair<int, RankedMove>> tied;
  for (const RankedMove& move : moves) {
    if (!ties_with(moves[0], move)) break;
    tied.emplace_back(search.score(position, move.move, tie_break_depth), move);
  }
  std::stable_sort(tied.begin(), tied.end(),
                   [](const auto& a, const auto& b) { return a.first > b.first; });
  std::transform(tied.begin(), tied.end(), moves.begin(),
                 [](const auto& scored) { return scored.second; });
}

}  // namespace merels
