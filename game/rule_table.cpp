#include "game/rule_table.hpp"

#include <optional>
#include <utility>

#include "system/text.hpp"

namespace merels {
namespace {

// A switch whose value is one of a few words, each of which stands for a setting of `field`.
template <class Setting>
RuleSwitch word_switch(const char* name, Setting Rules::*field,
                       const std::vector<std::pair<const char*, Setting>>& settings,
                       const char* meaning) {
  RuleSwitch result = {.name = name, .meaning = meaning};
  for (const auto& setting : settings) {
    const bool first = result.choices.empty();
    result.choices.emplace_back(setting.first);
    result.syntax += (first ? "" : "|") + result.choices.back();
    result.expected += (first ? "" : " or ") + result.choices.back();
  }
  result.get = [=](const Rules& rules) -> std::string {
    for (const auto& [word, setting] : settings) {
      if (rules.*field == setting) return word;
    }
    return "?";
  };
  result.set = [=](Rules& rules, std::string_view value) {
    bool known = false;
    for (const auto& [word, setting] : settings) {
      if (lower_case(value) != word) continue;
      rules.*field = setting;
      known = true;
    }
    return known;
  };
  return result;
}

std::string get_stones(const Rules& rules) {
  const std::string whites = std::to_string(rules.stones[white]);
  const std::string blacks = std::to_string(rules.stones[black]);
  return whites + (whites == blacks ? "" : "," + blacks);
}

// The range is left to check_rules().
bool set_stones(Rules& rules, std::string_view value) {
  const std::size_t comma = value.find(',');
  const std::optional<int> whites = parse_integer(value.substr(0, comma));
  const std::optional<int> blacks =
      comma == std::string_view::npos ? whites : parse_integer(value.substr(comma + 1));
  if (!whites || !blacks) return false;
  rules.stones = {*whites, *blacks};
  return true;
}

std::string get_draw_after(const Rules& rules) { return std::to_string(rules.draw_after); }

bool set_draw_after(Rules& rules, std::string_view value) {
  const int plies = parse_integer(value).value_or(0);
  if (plies < 1 || plies > longest_draw_limit) return false;
  rules.draw_after = plies;
  return true;
}

}  // namespace

const std::vector<RuleSwitch>& rule_switches() {
  static const std::vector<RuleSwitch> switches = {
      {.name = "stones",
       .meaning = "Stones for each side, 3 to 12",
       .syntax = "N|WHITE,BLACK",
       .expected = "N or WHITE,BLACK",
       .get = get_stones,
       .set = set_stones},
      word_switch("flying", &Rules::flying, {{"yes", true}, {"no", false}},
                  "A side with three stones may move to any empty point"),
      word_switch("double-mill", &Rules::double_mill_takes_two, {{"one", false}, {"two", true}},
                  "Stones taken by a move that closes two mills"),
      word_switch("mill-stones", &Rules::mill_stones,
                  {{"last", MillStones::last},
                   {"never", MillStones::never},
                   {"always", MillStones::always}},
                  "When a stone in a mill may be taken"),
      word_switch("diagonals", &Rules::diagonals, {{"yes", true}, {"no", false}},
                  "Lines join the corners of the rings"),
      word_switch("move-while-placing", &Rules::move_while_placing, {{"yes", true}, {"no", false}},
                  "Stones may slide before all are placed"),
      word_switch("full-board", &Rules::full_board_draws, {{"loss", false}, {"draw", true}},
                  "The result for the mover when the board is full"),
      {.name = "draw-after",
       .meaning = "This many plies without a capture or placement draw",
       .syntax = "PLIES",
       .expected = "a number from 1 to " + std::to_string(longest_draw_limit),
       .get = get_draw_after,
       .set = set_draw_after},
  };
  return switches;
}

}  // namespace merels
