#include "db/review/record_rules.hpp"

#include <algorithm>

#include "db/review/record_settings.hpp"
#include "game/records/prose.hpp"
#include "game/rule_table.hpp"
#include "game/text.hpp"

namespace merels {
namespace {

bool means_nine_mens_morris(const std::string& letters) {
  return letters == "ninemensmorris" || letters == "9mensmorris" || letters == "9mm" ||
         letters == "standard9mm";
}

std::optional<Rules> rules_called(const std::string& letters) {
  if (means_nine_mens_morris(letters)) return Rules();
  if (letters == "twelvemensmorris" || letters == "12mensmorris") {
    return Rules{.stones = {12, 12}, .diagonals = true};
  }
  if (letters == "laskermorris") return named_rules("lasker");
  for (const RuleSet& set : rule_sets) {
    if (letters == letters_of(set.name)) return set.rules;
  }
  return std::nullopt;
}

// Whether a database's rules are the named ones. Records do not say which no-progress limit they
// were played under, so that is ignored.
bool fits(Rules rules, const Rules& named) {
  rules.draw_after = 0;
  return rules == named;
}

Choice refusal(const Tag& tag, const std::string& reason) {
  return {.refusal = {reason, tag.line}};
}

Choice unknown_variant(const Tag& variant) {
  return refusal(variant, "the rules of the variant " + quote(variant.value) + " are not known");
}

// `source` begins the message and ends in a verb, such as "its settings mean".
Choice refuse_rules(const Databases& databases, const std::string& source, int line,
                    const Rules& named) {
  return {.refusal = {source + " the rules '" + describe(named) + "', and the database has '" +
                          describe(databases.main.rules()) + "'",
                      line},
          .wanted_rules = named};
}

std::string tag_means(const Tag& tag) {
  return "its " + tag.name + " tag, " + quote(tag.value) + ", means";
}

const Database* other_database(const Databases& databases, const Rules& rules) {
  return databases.other && !databases.rules_stated ? databases.other(rules) : nullptr;
}

Choice by_rules(const Databases& databases, const std::string& source, int line,
                const Rules& named) {
  if (fits(databases.main.rules(), named)) return {&databases.main};
  const Database* const other = databases.chosen ? nullptr : other_database(databases, named);
  return other != nullptr ? Choice{other} : refuse_rules(databases, source, line, named);
}

Choice by_variant(const Databases& databases, const Tag& variant) {
  const Database& main = databases.main;
  const std::string letters = letters_of(variant.value);
  if (letters == letters_of(describe(main.rules()))) return {&main};
  if (letters == "custom") {
    if (databases.rules_stated) return {&main};
    return {.refusal = {.reason = "its rules are 'Custom' and were not recorded",
                        .line = variant.line,
                        .remedy = Remedy::name_rules}};
  }
  const std::optional<Rules> named = rules_called(letters);
  if (!named) return unknown_variant(variant);
  return by_rules(databases, tag_means(variant), variant.line, *named);
}

// Chooses for a game from PlayOK. `tag` is the tag that shows its origin, and is empty if only the
// numbered points suggest it.
Choice for_playok(const Databases& databases, const Tag& tag) {
  const Rules tournament = named_rules("tournament");
  const Database& main = databases.main;
  if (fits(main.rules(), tournament)) return {&main};
  const bool standard = fits(main.rules(), Rules());
  if (!standard && tag.name.empty()) return {&main};
  if (const Database* const other = other_database(databases, tournament)) return {other};
  if (!standard) return refuse_rules(databases, tag_means(tag), tag.line, tournament);
  return {.database = &main,
          .warnings = {"PlayOK plays the tournament rules, in which a double mill takes two "
                       "stones, so the opening's values may differ"},
          .wanted_rules = tournament};
}

// The Variant tag, or else a line such as "Variant: Morabaraba".
Tag variant_of(const Record& record) {
  Tag variant = record.tag("Variant");
  for (const Tag& setting : *record.settings) {
    const std::string key = letters_of(setting.name);
    if (variant.value.empty() && (key == "variant" || key == "rules")) variant = setting;
  }
  return variant;
}

// Titles are not parsed, but one that seems to name other rules deserves a warning.
std::string title_warning(const Record& record, const Rules& rules) {
  const std::string title = letters_of(record.prose + record.tag("Rules").value);
  for (const char* name : {"Morabaraba", "Lasker", "Twelve Men's Morris", "no flying"}) {
    const std::string letters = letters_of(name);
    const std::optional<Rules> named = rules_called(letters);
    if (named && !fits(rules, *named) && title.find(letters) != std::string::npos) {
      return std::string("the text mentions ") + name +
             ", but the game is valued under the rules '" + describe(rules) +
             "'; a Variant tag would state its rules";
    }
  }
  return "";
}

Choice by_tags(const Databases& databases, const Record& record, const Tag& variant,
               const StatedRules& stated) {
  const Tag site = record.tag("Site");
  const Tag type = record.tag("GameType");
  const std::vector<std::string_view> type_numbers = words(type.value, ", ");
  if (!type_numbers.empty() && type_numbers.front() != "70") {
    return refusal(type, "the GameType " + quote(type.value) + " is another game; Morris is 70");
  }
  const std::string name = letters_of(variant.value);
  if (stated.refusal) return {.refusal = *stated.refusal};
  const bool variant_known = name.empty() || name == "custom" || rules_called(name);
  if (stated.rules && !variant_known) return unknown_variant(variant);
  if (stated.rules) {
    return by_rules(databases, "its settings mean", stated.line, *stated.rules);
  }
  const bool from_playok = letters_of(site.value).find("playok") != std::string::npos;
  if (name.empty() || means_nine_mens_morris(name)) {
    if (from_playok) return for_playok(databases, site);
    if (!type_numbers.empty()) return for_playok(databases, type);
  }
  if (!name.empty()) return by_variant(databases, variant);
  const bool numbered = !record.moves.empty() && !names_points(record.moves) &&
                        record.moves.front().text.find_first_of("0123456789") == 0;
  return numbered ? for_playok(databases, {}) : Choice{&databases.main};
}

}  // namespace

Choice choose_database(const Databases& databases, const Record& record) {
  const Tag variant = variant_of(record);
  const std::string name = letters_of(variant.value);
  const StatedRules stated = stated_rules(record, rules_called(name).value_or(Rules()));
  Choice choice = by_tags(databases, record, variant, stated);
  if (choice.database == nullptr) return choice;
  if (!stated.rules && name.starts_with("morabaraba")) {
    choice.warnings.emplace_back(
        "Sanmill and the South African rules play Morabaraba with a ban on moving straight back to "
        "re-form a mill, and with a draw after ten plies once a side has three stones; the "
        "database has neither rule, so its values may differ");
  }
  choice.warnings.push_back(stated.warning);
  choice.warnings.push_back(title_warning(record, choice.database->rules()));
  std::erase(choice.warnings, "");
  return choice;
}

}  // namespace merels
