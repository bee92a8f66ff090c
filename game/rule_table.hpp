// The named rule sets and the rule switches, each listed once. Parsing, help, describe(), folder
// names and the hints about illegal moves all read these two tables.
#pragma once

#include <array>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "game/rules.hpp"

namespace merels {

struct RuleSet {
  std::string_view name;
  Rules rules;
};

// The first is the default. describe() picks the nearest name, so a new set can change the
// description of other rules, and with it the name of their default folder.
inline constexpr std::array rule_sets = {
    RuleSet{"standard", {}},
    RuleSet{"no-flying", {.flying = false}},
    RuleSet{"tournament", {.double_mill_takes_two = true}},
    RuleSet{"lasker", {.stones = {10, 10}, .move_while_placing = true}},
    RuleSet{"morabaraba", {.stones = {12, 12}, .diagonals = true, .full_board_draws = true}},
};

// How one field of Rules is written and read as text.
struct RuleSwitch {
  std::string name = {};                  // "double-mill"
  std::string meaning = {};               // One line of help.
  std::string syntax = {};                // What help calls the value: "one|two".
  std::string expected = {};              // The same for an error message: "one or two".
  std::vector<std::string> choices = {};  // Every value, unless the value is a number.

  std::function<std::string(const Rules&)> get = {};

  // Takes a value in any letter case. Returns false, and changes nothing, if it is not `expected`.
  std::function<bool(Rules&, std::string_view value)> set = {};
};

// One switch for each field of Rules, in the order in which descriptions and help give them.
const std::vector<RuleSwitch>& rule_switches();

}  // namespace merels
