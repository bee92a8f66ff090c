#include "study/review/named_rules.hpp"

#include <algorithm>
#include <iterator>
#include <map>
#include <utility>

#include "game/records/rule_statement.hpp"
#include "game/rule_table.hpp"
#include "game/sanmill_options.hpp"
#include "system/error.hpp"
#include "system/spellings.hpp"
#include "system/text.hpp"

namespace merels {
namespace {

// The rules that lines such as "MayFly = false" state, as in Sanmill's reports.
struct SettingsRules {
  std::optional<Rules> rules = {};          // nothing if no setting is about the rules
  int line = 0;                             // of the first setting about the rules
  std::optional<RecordError> refusal = {};  // for a rule that no database can have
  std::string warning = {};                 // for a setting that was ignored
};

// Sanmill's options for its search and for draws.
constexpr std::string_view other_settings =
    "skilllevel|movetime|algorithm|drawonhumanexperience|considermobility|focusonblockingpaths|"
    "aiislazy|shuffling|developermode|useperfectdatabase|perfectdatabasepath|useopeningbook|"
    "trapawareness|resignifmostlose|idsenabled|depthextension|openingbook|threads|hash|nmoverule|"
    "endgamenmoverule|threefoldrepetitionrule";

// A setting as today's Sanmill has it. Its older reports have a flag in place of BoardFullAction.
std::pair<std::string, std::optional<int>> key_and_value(const Tag& setting) {
  const std::string key = sanmill_key(letters_of(setting.name));
  const std::optional<int> value = sanmill_value(setting.value);
  if (key != "iswhitelosebutnotdrawwhenboardfull") return {key, value};
  return {"boardfullaction", value == 1 ? 0 : value == 0 ? 4 : -1};
}

bool is_sanmill_rule(const Tag& setting) {
  static const SanmillOptions options = sanmill_options({});
  return options.contains(key_and_value(setting).first);
}

RecordError refusal_of(const Tag& setting, const std::string& why) {
  return {"the setting " + quote(setting.name + " = " + setting.value) + " " + why, setting.line};
}

// In Sanmill no stone flies while its owner has stones in hand.
Rules with_sanmills_flying(Rules rules) {
  rules.flying = as_in_sanmill(rules).flying;
  return plainest(rules);
}

bool has_no_effect(const Tag& setting, const Rules& rules) {
  const std::string key = key_and_value(setting).first;
  return (key == "boardfullaction" && !rules.board_can_fill()) ||
         (key == "flypiececount" && !rules.has_flying());
}

// Every one of `settings` is about the rules. Each changes its switch, and then each must hold for
// the result.
SettingsRules rules_of(std::vector<Tag> settings, Rules rules) {
  if (settings.empty()) return {};
  const int first_line = settings.front().line;
  for (const Tag& setting : settings) {
    const auto [key, value] = key_and_value(setting);
    if (value) set_sanmill_option(rules, key, *value);
  }
  rules = with_sanmills_flying(rules);
  std::erase_if(settings, [&](const Tag& setting) { return has_no_effect(setting, rules); });
  std::map<std::string, std::optional<int>> values;
  for (const Tag& setting : settings) {
    const auto [key, value] = key_and_value(setting);
    if (values.emplace(key, value).first->second != value) {
      return {.refusal = refusal_of(setting, "contradicts an earlier one")};
    }
  }
  const SanmillOptions options = sanmill_options(rules);
  for (const Tag& setting : settings) {
    const auto [key, value] = key_and_value(setting);
    if (std::ranges::count(options.at(key).values, value) == 0) {
      return {.refusal = refusal_of(setting, "is not supported")};
    }
  }
  return {rules, first_line};
}

// A rule that the settings leave out is as in `base`. Draw rules are ignored.
SettingsRules settings_rules(const Record& record, const Rules& base) {
  std::vector<Tag> rule_settings;
  std::ranges::copy_if(*record.settings, std::back_inserter(rule_settings), is_sanmill_rule);
  std::ranges::copy_if(record.tags, std::back_inserter(rule_settings), is_sanmill_rule);
  SettingsRules stated = rules_of(std::move(rule_settings), base);
  if (stated.refusal) return stated;

  // Among rules, an unknown setting that is switched on is probably one more rule.
  for (const Tag& setting : *record.settings) {
    const std::string key = letters_of(setting.name);
    const bool alone = setting.value.find('=') == std::string::npos;
    if (is_sanmill_rule(setting) || (alone && is_any(key, other_settings))) continue;
    const bool hides_setting = !alone && is_any(key, other_settings);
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

// Changes the rules as the meaning of a phrase says. Returns false if it is no rule. The result
// need not be a game yet, as "--board six" is not until the stones are named.
bool apply_meaning(Rules& rules, std::string_view meaning) {
  try {
    if (!meaning.empty()) rules = parse_unchecked_rules(meaning, rules);
    return true;
  } catch (const Error&) {
    return false;
  }
}

// Joins statements into one set of rules. Each may add to the others, but not contradict them.
class RuleGatherer {
 public:
  explicit RuleGatherer(const Record& record) : record_(record) {}

  // `source` is how a message names the tag or line.
  void add(const Tag& tag, const std::string& source) {
    if (is_any(letters_of(tag.name), other_settings) || is_sanmill_rule(tag)) return;
    const RuleStatement statement = rule_statement(tag);
    const int line = tag.line > 0 ? tag.line : record_.line;
    for (const RulePhrase& phrase : statement.phrases) {
      if (!is_about_something_else(phrase, statement, tag)) {
        add_phrase(phrase, {phrase.meaning, source, line}, statement.in_passing);
      }
    }
    if (statement.unknown) fail(source + " is about the rules, but is not understood", line);
  }

  RecordedRules finish(const SettingsRules& settings) {
    if (settings.refusal && !named_.refusal) named_.refusal = settings.refusal;
    if (settings.rules) {
      for (const auto& [subject, fact] : facts_) {
        Rules again = *settings.rules;
        if (subject.empty() || !apply_meaning(again, fact.meaning)) continue;
        if (!fits(with_sanmills_flying(again), *settings.rules)) {
          fail(fact.source + " contradicts its settings", fact.line);
        }
      }
      named_.source = "its settings mean";
      named_.line = settings.line;
      named_.settles_double_mill = named_.settles_flying = true;
    }
    if (!settings.warning.empty()) named_.warnings.push_back(settings.warning);
    if (custom_ && !settings.rules && !named_.refusal && (facts_.empty() || named_.in_passing)) {
      fail("its rules are 'Custom' and were not recorded", *custom_);
      named_.custom = true;
    }
    if (named_.refusal || named_.source.empty()) return named_;
    settle(settings.rules.value_or(rules()), settings.rules.has_value());
    return named_;
  }

  [[nodiscard]] Rules rules() const {
    Rules all;
    for (const auto& [subject, fact] : facts_) apply_meaning(all, fact.meaning);
    return all;
  }

 private:
  struct Fact {
    std::string meaning;
    std::string source;
    int line;
  };

  void settle(Rules all, bool has_settings) {
    try {
      check_rules(all);
    } catch (const Error& error) {
      return fail(std::string("its rules make no game: ") + error.what(), named_.line);
    }
    if (all.draw_after > 0) named_.draw_after = std::exchange(all.draw_after, 0);
    if (all.ending_draw_after > 0)
      named_.ending_draw_after = std::exchange(all.ending_draw_after, 0);
    // Limits alone do not say which game it is.
    const std::size_t limits = (named_.draw_after ? 1 : 0) + (named_.ending_draw_after ? 1 : 0);
    if (has_settings || limits == 0 || facts_.size() > limits) named_.rules = all;
  }

  // A title may name the players, or count the stones of a set-up position.
  [[nodiscard]] bool is_about_something_else(const RulePhrase& phrase,
                                             const RuleStatement& statement, const Tag& tag) const {
    if (!statement.in_passing) return false;
    if (phrase.meaning.starts_with("--stones") && tag.value.find("--stones") == std::string::npos) {
      return !record_.tag("FEN").value.empty();
    }
    const std::string players = plain_letters(record_.player(white) + "|" + record_.player(black));
    return players.find(phrase.letters) != std::string::npos;
  }

  void add_phrase(const RulePhrase& phrase, const Fact& fact, bool in_passing) {
    using PhraseKind = RulePhrase::Kind;
    if (phrase.kind == PhraseKind::custom) {
      custom_ = fact.line;
      return;
    }
    if (phrase.kind == PhraseKind::unheld) {
      return fail(fact.source + " names a game that no table holds: " + phrase.meaning, fact.line);
    }
    Rules changed = rules();
    if (!apply_meaning(changed, fact.meaning)) {
      return fail(fact.source + " is about the rules, but is not understood", fact.line);
    }
    // A club that is named after Nine Men's Morris may play its variants too.
    const bool yields =
        phrase.kind == PhraseKind::any_game || (phrase.kind == PhraseKind::family && in_passing);
    if (yields) changed = rules();
    const std::string subject =
        phrase.kind == PhraseKind::rule ? std::string(words(fact.meaning).front()) : "";
    if (phrase.kind == PhraseKind::game || subject == "--double-mill") {
      named_.settles_double_mill = true;
    }
    if (subject == "--flying") named_.settles_flying = true;
    if (named_.source.empty() || changed != rules()) {
      named_.in_passing = in_passing || (named_.in_passing && rules() != Rules());
      named_.source = fact.source + (in_passing ? " suggests" : " means");
      named_.line = fact.line;
    }
    if (yields) return;
    const Fact& earlier = facts_.try_emplace(subject, fact).first->second;
    if (earlier.meaning == fact.meaning) return;
    fail(earlier.source == fact.source
             ? fact.source + " names more than one set of rules"
             : earlier.source + " and " + fact.source + " name different rules",
         fact.line);
  }

  void fail(const std::string& reason, int line) {
    if (!named_.refusal) named_.refusal = {reason, line, 0, Remedy::name_rules};
  }

  const Record& record_;
  RecordedRules named_;
  std::optional<int> custom_;          // the line that says so
  std::map<std::string, Fact> facts_;  // by switch; the game has the empty key, and so comes first
};

std::string tag_source(const Tag& tag) {
  return "its " + tag.name + " tag, " + quote(tag.value) + ",";
}

RecordedRules rules_apart_from_own_tag(const Record& record) {
  RuleGatherer gatherer(record);
  for (const Tag& tag : record.tags) {
    if (letters_of(tag.name) != letters_of(own_rules_tag)) gatherer.add(tag, tag_source(tag));
  }
  for (const Tag& setting : *record.settings) {
    const std::string name = setting.name.empty() ? "" : setting.name + ": ";
    gatherer.add(setting, "the line " + quote(name + setting.value));
  }
  for (const std::string_view line : words(record.prose, "\n")) {
    gatherer.add({.value = std::string(line)}, "the line " + quote(line));
  }
  gatherer.add({.value = record.comment}, "the comment " + quote(record.comment));
  return gatherer.finish(settings_rules(record, gatherer.rules()));
}

}  // namespace

RecordedRules recorded_rules(const Record& record) {
  RecordedRules others = rules_apart_from_own_tag(record);
  const Tag own = record.tag(own_rules_tag);
  if (own.value.empty()) return others;
  RuleGatherer gatherer(record);
  gatherer.add(own, tag_source(own));
  RecordedRules named = gatherer.finish({});
  named.settles_double_mill = named.settles_flying = true;
  if (!named.draw_after) named.draw_after = others.draw_after;
  if (!named.ending_draw_after) named.ending_draw_after = others.ending_draw_after;
  const std::string warning = named.rules ? overruled_warning(others, *named.rules) : "";
  if (!warning.empty()) named.warnings.push_back(warning + ", as its " + own.name + " tag says");
  return named;
}

std::string overruled_warning(const RecordedRules& named, const Rules& used) {
  const std::string valued = "; the game is valued under the rules '" + describe(used) + "'";
  if (named.refusal) return named.custom ? "" : named.refusal->reason + valued;
  if (!named.rules || fits(used, *named.rules)) return "";
  return named.source + " the rules '" + describe(*named.rules) + "'" + valued;
}

bool fits(Rules rules, Rules named) {
  rules.draw_after = named.draw_after = 0;
  rules.ending_draw_after = named.ending_draw_after = 0;
  return plainest(rules) == plainest(named);
}

}  // namespace merels
