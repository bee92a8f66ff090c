#include "tools/web/api/steps.hpp"

#include <set>
#include <string>

#include "db/query/database.hpp"
#include "game/notation/notation.hpp"

namespace merels {

Json ending_json(const Rules& rules, const Position& position) {
  switch (ending(rules, position)) {
    case Ending::too_few_stones:
      return "stones";
    case Ending::blocked:
      return "blockade";
    case Ending::full_board:
      return "full_board";
    case Ending::none:
      break;
  }
  return drawn_by_limit(rules, position) ? Json("no_progress") : Json();
}

Json mills_json(const Rules& rules, const Position& position, Point point) {
  Json mills = Json::array();
  if (point == no_point) return mills;
  const Points own = position.stones[contains(position.stones[white], point) ? white : black];
  const Points others = own & ~only(point);
  for (const Point second : Each(others)) {
    for (const Point third : Each(others)) {
      const Points three = only(point) | only(second) | only(third);
      if (second >= third || rules.board().in_mills(three) == 0) continue;
      // In the order of their names, the points of a line run from one end to the other.
      mills.emplace_back(std::set{point_name(point), point_name(second), point_name(third)});
    }
  }
  return mills;
}

Json step_json(const Rules& rules, const Position& position, const Move& move) {
  const Position next = play(position, move);
  return {{"move", move_name(rules, position, move)},
          {"position", fen(rules, next)},
          {"mills", mills_json(rules, next, move.to)},
          {"ending", ending_json(rules, next)}};
}

Json steps_json(const Rules& rules, Position position, const std::vector<Move>& line) {
  Json steps = Json::array();
  for (const Move& move : line) {
    steps.push_back(step_json(rules, position, move));
    position = play(position, move);
  }
  return steps;
}

}  // namespace merels
