#include "study/explain/explanation.hpp"

#include <utility>

namespace merels {
namespace {

ExplainedLine line_to_aim(const Database& database, const Position& start, const Aim& aim,
                          const std::vector<Move>& first) {
  PlayedLine line(start);
  Reason reason;
  if (play_to_aim(database, aim, first, line)) reason = reason_for_win(database, line, aim.winner);
  if (line.moves.size() < first.size()) line.moves = first;
  return {std::move(line.moves), std::move(reason)};
}

}  // namespace

Explanation explain(const Database& database, const Position& position, const Move& move) {
  const Position next = play(position, move);
  const Outcome before = database.value(position, Metric::outcome).outcome;
  const Outcome after = opposite(database.value(next, Metric::outcome).outcome);
  if (after == Outcome::win) return {.win = explained_win(database, position, {move})};
  Explanation explanation;
  if (before == Outcome::win) explanation.win = explained_win(database, position);
  if (before == Outcome::win || after == Outcome::loss) {
    explanation.refutation = refutation_of(database, position, next, after);
  }
  return explanation;
}

ExplainedLine refutation_of(const Database& database, const Position& before, const Position& after,
                            Outcome outcome) {
  const Colour other = opponent(before.turn);
  if (outcome == Outcome::loss) return line_to_aim(database, after, Aim::from(before, other), {});
  PlayedLine line = holding_line(database, after, other);
  Reason reason = reason_for_draw(database, line, other);
  return {std::move(line.moves), std::move(reason)};
}

ExplainedLine explained_win(const Database& database, const Position& position,
                            const std::vector<Move>& first) {
  return line_to_aim(database, position, Aim::from(position, position.turn), first);
}

}  // namespace merels
