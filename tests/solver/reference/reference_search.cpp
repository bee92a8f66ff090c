#include "tests/solver/reference/reference_search.hpp"

#include <deque>

#include "game/draw_rules.hpp"

namespace merels {

ReferenceSearch::ReferenceSearch(const Rules& rules) : rules_(rules) {
  std::deque<Position> open = {start_position(rules)};
  note(open.front());
  std::vector<Move> moves;
  for (; !open.empty(); open.pop_front()) {
    const Position position = open.front();
    if (drawn_by_limit(rules, position)) continue;
    legal_moves(rules, position, moves);
    for (const Move& move : moves) {
      Position next = play(position, move);
      if (limits_of(rules).limit_in(next) == 0) next.quiet_plies = 0;
      if (note(next)) open.push_back(next);
    }
  }
}

bool ReferenceSearch::reached(const Position& position) const {
  const auto found = tables_.find(key_of(position));
  if (found == tables_.end()) return false;
  const Table& table = found->second;
  return table.least_quiet_plies[table.index.slot(position.stones)] != never;
}

ReferenceSearch::Key ReferenceSearch::key_of(const Position& position) {
  return {position.turn, count(position.stones[white]), count(position.stones[black]),
          position.hands[white], position.hands[black]};
}

bool ReferenceSearch::note(const Position& position) {
  const Key key = key_of(position);
  auto found = tables_.find(key);
  if (found == tables_.end()) {
    const ReferenceIndex index(rules_.board(), key[1], key[2]);
    found =
        tables_.emplace(key, Table{index, std::vector<std::uint8_t>(index.size(), never)}).first;
  }
  Table& table = found->second;
  const std::size_t slot = table.index.slot(position.stones);
  std::uint8_t& least = table.least_quiet_plies[slot];
  if (position.quiet_plies >= least) return false;
  if (least == never) positions_ += table.index.images(slot);
  least = static_cast<std::uint8_t>(position.quiet_plies);
  return true;
}

}  // namespace merels
