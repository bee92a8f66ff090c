#include "game/records/rule_hint.hpp"

#include <algorithm>

#include "game/notation/notation.hpp"
#include "game/notation/written_ply.hpp"
#include "game/rule_table.hpp"
#include "system/error.hpp"

namespace merels {
namespace {

// The rules to try, in order: those that differ in one switch, and then the named sets.
std::vector<Rules> other_rules(const Rules& rules) {
  std::vector<Rules> list;
  for (const RuleSwitch& rule : rule_switches()) {
    for (const RuleChoice& choice : rule.choices)
      rule.field.set(list.emplace_back(rules), choice.code);
  }
  list.emplace_back(rules).draw_after = 0;
  for (const RuleSet& set : rule_sets) list.push_back(set.rules);

  // A game with early slides is far more likely to be Lasker Morris than to have that switch alone.
  Rules early_slides = rules;
  early_slides.move_while_placing = true;
  std::stable_partition(list.begin(), list.end(),
                        [&](const Rules& other) { return other != early_slides; });
  return list;
}

bool all_legal(const Rules& rules, Position position, const std::vector<WrittenMove>& moves) {
  try {
    check_position(rules, position);
    for (std::size_t ply = 0; ply < moves.size(); ++ply) {
      position =
          play_ply(rules, position, read_ply(moves[ply].text), captures_at(ply, moves.size()));
    }
  } catch (const Error&) {
    return false;
  }
  return true;
}

}  // namespace

std::string rules_allowing(const Rules& rules, const Position& start,
                           const std::vector<WrittenMove>& moves) {
  for (const Rules& other : other_rules(rules)) {
    Position position = start;
    if (start.hands == rules.stones) position.hands = other.stones;
    if (other != rules && all_legal(other, position, moves)) return describe(other);
  }
  return "";
}

}  // namespace merels
