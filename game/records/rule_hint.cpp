#include "game/records/rule_hint.hpp"

#include "game/error.hpp"
#include "game/notation/notation.hpp"
#include "game/notation/written_move.hpp"

namespace merels {
namespace {

struct OtherRules {
  Rules rules;
  std::string options;
};

// In the order in which they are suggested.
std::vector<OtherRules> other_rules(const Rules& rules) {
  std::vector<OtherRules> list;
  const auto add_switch = [&](auto Rules::*rule, auto setting, const std::string& option) {
    Rules changed = rules;
    changed.*rule = setting;
    const std::string name = describe(changed);
    const bool has_name = name.find(' ') == std::string::npos;
    list.push_back({changed, has_name ? option + ", as in --rules " + name : option});
  };
  const auto add_named = [&](const std::string& name) {
    list.push_back({named_rules(name), "--rules " + name});
  };
  if (rules == Rules()) add_named("tournament");
  add_switch(&Rules::double_mill_takes_two, !rules.double_mill_takes_two,
             rules.double_mill_takes_two ? "--double-mill one" : "--double-mill two");
  add_switch(&Rules::flying, true, "--flying yes");
  add_switch(&Rules::mill_stones, MillStones::last, "--mill-stones last");
  add_switch(&Rules::mill_stones, MillStones::always, "--mill-stones always");
  add_switch(&Rules::mill_stones, MillStones::never, "--mill-stones never");
  add_switch(&Rules::diagonals, !rules.diagonals,
             rules.diagonals ? "--diagonals no" : "--diagonals yes");
  add_switch(&Rules::draw_after, 0, "rules without --draw-after");
  for (const char* name : {"standard", "tournament", "lasker", "morabaraba"}) add_named(name);
  add_switch(&Rules::move_while_placing, true, "--move-while-placing yes");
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
  for (const OtherRules& other : other_rules(rules)) {
    Position position = start;
    if (start.hands == rules.stones) position.hands = other.rules.stones;
    if (other.rules != rules && all_legal(other.rules, position, moves)) return other.options;
  }
  return "";
}

}  // namespace merels
