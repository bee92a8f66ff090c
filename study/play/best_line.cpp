#include "study/play/best_line.hpp"

#include <algorithm>

#include "game/draw_rules.hpp"

namespace merels {
namespace {

constexpr std::size_t longest_unguided_line = 100;

Metric most_detail(const Value& value) {
  if (value.dtw) return Metric::dtw;
  return value.dtc ? Metric::dtc : Metric::outcome;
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
    const auto repeats = [&](const Position& earlier) { return same_board(earlier, line.last); };
    if (std::ranges::any_of(seen, repeats)) return LineEnd::repetition;
    seen.push_back(line.last);
    if (line.guide == Metric::outcome && line.plies.size() >= longest_unguided_line) {
      return LineEnd::cut_short;
    }
    line.plies.push_back(best.move);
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
  if (line.plies.empty()) line.guide = Metric::outcome;
  return line;
}

}  // namespace merels
