#include "study/review/record_settings.hpp"

#include <algorithm>
#include <map>
#include <vector>

#include "game/records/draw_statement.hpp"
#include "game/records/prose.hpp"
#include "game/records/rule_statement.hpp"
#include "study/review/sanmill_rules.hpp"
#include "system/error.hpp"
#include "system/text.hpp"

namespace merels {
namespace {

// Sanmill's options for its search and for draws.
constexpr std::string_view other_settings =
    "skilllevel movetime algorithm drawonhumanexperience considermobility focusonblockingpaths "
    "aiislazy shuffling developermode useperfectdatabase perfectdatabasepath useopeningbook "
    "trapawareness resignifmostlose idsenabled depthextension openingbook threads hash nmoverule "
    "endgamenmoverule threefoldrepetitionrule";

bool is_unsupported_rule(std::string_view key) {
  const auto is_key = [&](const char* name) { return lower_case(name) == key; };
  return std::ranges::any_of(unsupported_sanmill_flags, is_key) ||
         std::ranges::any_of(unsupported_sanmill_actions, is_key);
}

bool listed(std::string_view list, std::string_view key) {
  const std::vector<std::string_view> names = words(list);
  return std::find(names.begin(), names.end(), key) != names.end();
}

// The setting's value as a number, where true is 1 and false is 0.
std::optional<int> setting_number(const Tag& setting) {
  const std::string value = lower_case(trimmed(setting.value));
  if (listed("true on yes", value)) return 1;
  if (listed("false off no", value)) return 0;
  return parse_integer(value);
}

// Throws Error unless the setting's number is in this range.
int supported_number(const Tag& setting, int least, int most) {
  const int number = setting_number(setting).value_or(-1);
  if (number < least || number > most) refuse("is not supported");
  return number;
}

// Changes the rules as a setting says. Returns false if the setting is not a known rule, and throws
// Error if no database can have its value.
bool apply_setting(const Tag& setting, Rules& rules) {
  const std::string key = letters_of(setting.name);
  const auto within = [&](int least, int most) { return supported_number(setting, least, most); };
  const bool board_can_fill = rules.stones[white] + rules.stones[black] == point_count;
  if (key == "piecescount" || key == "piececount") {
    rules.stones.fill(within(fewest_stones, most_stones));
  } else if (key == "hasdiagonallines") {
    rules.diagonals = within(0, 1) == 1;
  } else if (key == "mayfly") {
    rules.flying = within(0, 1) == 1;
  } else if (key == "maymoveinplacingphase") {
    rules.move_while_placing = within(0, 1) == 1;
  } else if (key == "mayremovemultiple") {
    rules.double_mill_takes_two = within(0, 1) == 1;
  } else if (key == "mayremovefrommillsalways") {
    rules.mill_stones = within(0, 1) == 1 ? MillStones::always : MillStones::last;
  } else if (key == "iswhitelosebutnotdrawwhenboardfull") {
    rules.full_board_draws = board_can_fill && within(0, 1) == 0;
  } else if (key == "boardfullaction") {
    // 0 loses for the blocked player and 4 draws; the others remove stones to make room.
    rules.full_board_draws = board_can_fill && setting_number(setting) == 4;
    if (board_can_fill && !rules.full_board_draws) within(0, 0);
  } else if (key == "flypiececount") {
    if (rules.flying) within(fewest_stones, fewest_stones);
  } else if (key == "piecesatleastcount") {
    within(fewest_stones, fewest_stones);
  } else if (key == "islosebutnotchangesidewhennoway") {
    within(1, 1);
  } else if (is_unsupported_rule(key)) {
    within(0, 0);
  } else {
    return false;
  }
  return true;
}

}  // namespace

bool is_sanmill_setting(const std::string& name) {
  try {
    Rules rules;
    return listed(other_settings, letters_of(name)) || apply_setting({name}, rules);
  } catch (const Error&) {
    return true;  // Only a known rule can refuse the empty value.
  }
}

StatedRules stated_rules(const Record& record, const Rules& base) {
  std::vector<Tag> settings = *record.settings;
  settings.insert(settings.end(), record.tags.begin(), record.tags.end());
  // What some settings mean depends on the number of stones and on flying, so those come first.
  std::stable_partition(settings.begin(), settings.end(), [](const Tag& setting) {
    return listed("piecescount piececount mayfly", letters_of(setting.name));
  });

  StatedRules stated;
  const auto said = [](const Tag& setting) {
    return "the setting " + quote(setting.name + " = " + setting.value) + " ";
  };
  Rules rules = base;
  std::map<std::string, std::optional<int>> values;  // of the rules so far
  for (const Tag& setting : settings) {
    try {
      if (!apply_setting(setting, rules)) continue;
      const std::optional<int> value = setting_number(setting);
      if (values.emplace(letters_of(setting.name), value).first->second != value) {
        refuse("contradicts an earlier one");
      }
    } catch (const Error& error) {
      return {.refusal = RecordError{said(setting) + error.what(), setting.line}};
    }
    if (!stated.rules) stated.line = setting.line;
    stated.rules = rules;
  }

  // Among rules, an unknown setting that is switched on is probably one more rule.
  for (const Tag& setting : *record.settings) {
    const std::string key = letters_of(setting.name);
    const bool alone = setting.value.find('=') == std::string::npos;
    if (values.contains(key) || (alone && listed(other_settings, key))) continue;
    const bool hides_setting = !alone && listed(other_settings, key);
    const bool read =
        !rule_statement(setting).says_nothing() || !draw_statement(setting).says_nothing();
    if (!hides_setting && read) continue;
    if (hides_setting || (stated.rules && setting_number(setting).value_or(0) != 0)) {
      return {.refusal = RecordError{said(setting) + "is not understood", setting.line}};
    }
    stated.warning = said(setting) + "is not known, and was ignored";
  }
  return stated;
}

}  // namespace merels
