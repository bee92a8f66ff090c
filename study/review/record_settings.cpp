#include "study/review/record_settings.hpp"

#include <algorithm>
#include <iterator>
#include <map>
#include <utility>
#include <vector>

#include "game/records/draw_statement.hpp"
#include "game/records/rule_statement.hpp"
#include "game/sanmill_options.hpp"
#include "system/spellings.hpp"
#include "system/text.hpp"

namespace merels {
namespace {

// Sanmill's options for its search and for draws.
constexpr std::string_view other_settings =
    "skilllevel movetime algorithm drawonhumanexperience considermobility focusonblockingpaths "
    "aiislazy shuffling developermode useperfectdatabase perfectdatabasepath useopeningbook "
    "trapawareness resignifmostlose idsenabled depthextension openingbook threads hash nmoverule "
    "endgamenmoverule threefoldrepetitionrule";

bool listed(std::string_view list, std::string_view key) {
  const std::vector<std::string_view> names = words(list);
  return std::find(names.begin(), names.end(), key) != names.end();
}

// A setting as today's Sanmill has it. Its older reports have a flag in place of BoardFullAction.
std::pair<std::string, std::optional<int>> key_and_value(const Tag& setting) {
  const std::string key = sanmill_key(letters_of(setting.name));
  const std::optional<int> value = sanmill_value(setting.value);
  if (key != "iswhitelosebutnotdrawwhenboardfull") return {key, value};
  return {"boardfullaction", value == 1 ? 0 : value == 0 ? 4 : -1};
}

bool is_rule(const Tag& setting) {
  static const SanmillOptions options = sanmill_options({});
  return options.contains(key_and_value(setting).first);
}

RecordError refusal_of(const Tag& setting, const std::string& why) {
  return {"the setting " + quote(setting.name + " = " + setting.value) + " " + why, setting.line};
}

// `settings` are all rules. Each changes its switch, and then each must hold for the result.
StatedRules rules_of(const std::vector<Tag>& settings, Rules rules) {
  if (settings.empty()) return {};
  std::map<std::string, std::optional<int>> values;
  for (const Tag& setting : settings) {
    const auto [key, value] = key_and_value(setting);
    if (values.emplace(key, value).first->second != value) {
      return {.refusal = refusal_of(setting, "contradicts an earlier one")};
    }
    if (value) set_sanmill_option(rules, key, *value);
  }
  rules = as_in_sanmill(rules);
  const SanmillOptions options = sanmill_options(rules);
  for (const Tag& setting : settings) {
    const auto [key, value] = key_and_value(setting);
    if (std::ranges::count(options.at(key).values, value) == 0) {
      return {.refusal = refusal_of(setting, "is not supported")};
    }
  }
  return {rules, settings.front().line};
}

}  // namespace

bool is_sanmill_setting(const std::string& name) {
  return listed(other_settings, letters_of(name)) || is_rule({name});
}

StatedRules stated_rules(const Record& record, const Rules& base) {
  std::vector<Tag> rule_settings;
  std::ranges::copy_if(*record.settings, std::back_inserter(rule_settings), is_rule);
  std::ranges::copy_if(record.tags, std::back_inserter(rule_settings), is_rule);
  StatedRules stated = rules_of(rule_settings, base);
  if (stated.refusal) return stated;

  // Among rules, an unknown setting that is switched on is probably one more rule.
  for (const Tag& setting : *record.settings) {
    const std::string key = letters_of(setting.name);
    const bool alone = setting.value.find('=') == std::string::npos;
    if (is_rule(setting) || (alone && listed(other_settings, key))) continue;
    const bool hides_setting = !alone && listed(other_settings, key);
    const bool read =
        !rule_statement(setting).says_nothing() || !draw_statement(setting).says_nothing();
    if (!hides_setting && read) continue;
    if (hides_setting || (stated.rules && sanmill_value(setting.value).value_or(0) != 0)) {
      return {.refusal = refusal_of(setting, "is not understood")};
    }
    stated.warning = refusal_of(setting, "is not known, and was ignored").reason;
  }
  return stated;
}

}  // namespace merels
