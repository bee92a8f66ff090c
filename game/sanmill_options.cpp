#include "game/sanmill_options.hpp"

#include <algorithm>
#include <array>

#include "game/rule_table.hpp"
#include "system/text.hpp"

namespace merels {
namespace {

// Sanmill's rules that no table holds, which must be off.
constexpr std::array unheld_flags = {"OneTimeUseMill",
                                     "RestrictRepeatedMillsFormation",
                                     "IsDefenderMoveFirst",
                                     "HasBannedLocations",
                                     "MayOnlyRemoveUnplacedPieceInPlacingPhase",
                                     "StopPlacingWhenTwoEmptySquares",
                                     "CustodianCaptureEnabled",
                                     "InterventionCaptureEnabled",
                                     "LeapCaptureEnabled"};

SanmillOption option_for(const RuleSwitch& rule, const Rules& rules) {
  SanmillOption option = {.name = rule.sanmill_option, .declared = true};
  if (rule.kind == RuleSwitch::Kind::stones) {
    if (rules.stones[white] == rules.stones[black]) option.values = {rules.stones[white]};
    return option;
  }
  option.is_flag = true;
  for (const RuleChoice& choice : rule.choices) {
    Rules chosen = rules;
    rule.field.set(chosen, choice.code);
    if (choice.in_sanmill > 1) option.is_flag = false;
    if (choice.in_sanmill && plainest(chosen) == plainest(rules)) {
      option.values.push_back(*choice.in_sanmill);
    }
  }
  if (option.name == "BoardFullAction") {
    // The values 1 to 3 remove stones to make room. With 0 White loses, who is sure to be the mover
    // only if no stone moves before all are placed.
    if (!rules.board_can_fill()) {
      option.values = {0, 1, 2, 3, 4};
    } else if (rules.move_while_placing) {
      std::erase(option.values, 0);
    }
  }
  return option;
}

}  // namespace

SanmillOptions sanmill_options(const Rules& rules) {
  SanmillOptions options;
  const auto add = [&](const SanmillOption& option) { options[sanmill_key(option.name)] = option; };
  for (const RuleSwitch& rule : rule_switches()) {
    if (!rule.sanmill_option.empty()) add(option_for(rule, rules));
  }
  add({"FlyPieceCount", false, rules.has_flying() ? std::vector{3} : std::vector{3, 4}, true});
  add({"PiecesAtLeastCount", false, {fewest_stones}, true});
  add({"MillFormationActionInPlacingPhase", false, {0}});
  add({"StalemateAction", false, {0}});
  add({"IsLoseButNotChangeSideWhenNoWay", true, {1}});
  for (const char* name : unheld_flags) add({name, true, {0}});
  return options;
}

Rules as_in_sanmill(Rules rules) {
  if (rules.has_flying()) rules.flying = Flying::empty_hand;
  if (rules.mill_stones == MillStones::never) rules.mill_stones = MillStones::last;
  rules.capture_optional = false;
  return plainest(rules);
}

void set_sanmill_option(Rules& rules, std::string_view name, int value) {
  for (const RuleSwitch& rule : rule_switches()) {
    if (sanmill_key(rule.sanmill_option) != sanmill_key(name)) continue;
    if (rule.kind == RuleSwitch::Kind::stones && value >= fewest_stones && value <= most_stones) {
      rules.stones.fill(value);
    }
    const auto choice = std::ranges::find(rule.choices, value, &RuleChoice::in_sanmill);
    if (choice != rule.choices.end()) rule.field.set(rules, choice->code);
  }
}

std::string sanmill_key(std::string_view name) {
  std::string key = lower_case(name);
  std::erase(key, ' ');
  return key == "piececount" ? "piecescount" : key;
}

std::optional<int> sanmill_value(std::string_view text) {
  const std::string word = lower_case(trimmed(text));
  if (word == "true" || word == "on" || word == "yes") return 1;
  if (word == "false" || word == "off" || word == "no") return 0;
  return parse_integer(word);
}

}  // namespace merels
