#include "study/play/best_line.hpp"

#include <algorithm>

#include "game/notation/notation.hpp"

namespace merels {
namespace {

constexpr std::size_t longest_unguided_line = 100;

Metric most_detail(const Value& value) {
  if (value.dtw) return Metric::dtw;
  return value.dtc ? Metric::dtc : Metric::outcome;
}

// Adds the position to `seen`, and returns whether it was there already.
bool repeats(std::vector<Position>& seen, Position position) {
  position.quiet_plies = 0;
  if (std::find(seen.begin(), seen.end(), position) != seen.end()) return true;
  seen.push_back(position);
  return false;
}

// Appends best moves to the line until it ends, and returns why it ended.
LineEnd extend(const Database& database, Order order, Line& line) {
  const Rules& rules = database.rules();
  std::vector<Position> seen;
  for (;;) {
    const std::vector<RankedMove> moves = database.moves(line.last, order);
    if (moves.empty() || drawn_by_limit(rules, line.last)) return LineEnd::game_over;
    const RankedMove& best = moves.front();
    if (!database.best_is_certain(line.last, best.value.outcome, moves.back().value.outcome)) {
      return LineEnd::missing_table;
    }
    line.guide = std::min(line.guide, ranking_metric(moves));
    if (repeats(seen, line.last)) return LineEnd::repetition;
    if (line.guide == Metric::outcome && line.moves.size() >= longest_unguided_line) {
      return LineEnd::cut_short;
    }
    line.plies.push_back(best.move);
    line.moves.push_back(move_name(rules, line.last, best.move));
    line.last = play(line.last, best.move);
  }
}

}  // namespace

Metric ranking_metric(const std::vector<RankedMove>& moves) {
  if (moves.empty()) return Metric::outcome;
  const RankedMove& best = moves.front();
  // No win is quicker than one that ends the game, whatever the tables hold.
  if (best.value.outcome == Outcome::win && best.ends_game) return Metric::dtw;
  Metric metric = Metric::dtw;
  for (const RankedMove& rival : moves) {
    if (rival.value.outcome == best.value.outcome) {
      metric = std::min(metric, most_detail(rival.value));
    } else if (rival.value.outcome == Outcome::unknown) {
      metric = std::min(metric, Metric::dtc);  // It might be a quicker win.
    }
  }
  return metric;
}

Line best_line(const Database& database, const Position& start, Order order) {
  Line line = {.last = start};
  line.end = extend(database, order, line);
  if (line.moves.empty()) line.guide = Metric::outcome;
  return line;
}

}  // namespace merels
