// The named rule sets and the rule switches, each listed once. The options and their help, a
// table's header, the C library and Sanmill's options all take what they know of rules from here.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "game/rules.hpp"

namespace merels {

struct RuleSet {
  std::string_view name;
  Rules rules;
};

constexpr Rules without_flying(int stones, BoardId board) {
  return {.stones = {stones, stones}, .flying = Flying::no, .board_id = board};
}

// The first is the default.
inline constexpr auto rule_sets = std::to_array({
    RuleSet{"standard", {}},
    RuleSet{"no-flying", {.flying = Flying::no}},
    RuleSet{"tournament", {.double_mill_takes_two = true}},
    RuleSet{"lasker", {.stones = {10, 10}, .move_while_placing = true}},
    RuleSet{"morabaraba", {.stones = {12, 12}, .diagonals = true, .full_board_draws = true}},
    RuleSet{"twelve-mens", {.stones = {12, 12}, .diagonals = true}},
    RuleSet{"sesotho", {.stones = {12, 12}, .board_id = board_named("sesotho")}},
    RuleSet{"three-mens", without_flying(3, board_named("three"))},
    RuleSet{"five-mens", without_flying(5, board_named("six"))},
    RuleSet{"six-mens", without_flying(6, board_named("six"))},
    RuleSet{"seven-mens", without_flying(7, board_named("seven"))},
});

// Reads and writes one field of Rules as its *code*, the number that is stored for it.
struct RuleField {
  int (*get)(const Rules&);
  void (*set)(Rules&, int code);
};

struct RuleChoice {
  std::string word;
  int code = 0;
  std::optional<int> in_sanmill = {};  // the value of Sanmill's option, if it has one for this
};

struct RuleSwitch {
  enum class Kind : std::uint8_t { choice, plies, stones };

  std::string name;
  std::string help;
  RuleField field;
  std::size_t place = 0;  // in PackedRules, where a choice takes one byte and the others two
  Kind kind = Kind::choice;
  std::vector<RuleChoice> choices = {};
  std::string sanmill_option = {};

  // What help calls the value, such as "one|two".
  [[nodiscard]] std::string syntax() const;

  // The value as it is typed.
  [[nodiscard]] std::string text(const Rules& rules) const;

  // Takes a value in any letter case. Throws Error if the switch has no such value.
  void set(Rules& rules, std::string_view value) const;
};

// One switch for each field of Rules, in the order in which descriptions and help give them.
const std::vector<RuleSwitch>& rule_switches();

// Does what parse_rules() does, but the result need not be a game, since more switches may follow.
Rules parse_unchecked_rules(std::string_view text, Rules base);

// Rules as a table's header and merels_rules hold them. The bytes that no switch has are zero, so a
// new switch must give the code 0 to the rule that held before it.
using PackedRules = std::array<std::uint8_t, 16>;

PackedRules packed(const Rules& rules);

// Gives nothing if the bytes hold a switch or a choice that this version does not know.
std::optional<Rules> unpacked(const PackedRules& bytes);

}  // namespace merels
