#include "study/review/record_rules.hpp"

#include "game/records/rule_statement.hpp"
#include "game/sanmill_options.hpp"
#include "study/review/named_rules.hpp"
#include "system/spellings.hpp"
#include "system/text.hpp"

namespace merels {
namespace {

Choice refuse_rules(const Databases& databases, const RecordedRules& named, const Rules& rules) {
  const Database& main = databases.main;
  const std::string held = main.store().rules() || databases.rules_named
                               ? "the database has '" + describe(main.rules()) + "'"
                               : "there is no database yet";
  Choice choice = {
      .refusal = {named.source + " the rules '" + describe(rules) + "', and " + held, named.line}};
  if (named.in_passing) {
    choice.refusal.reason += ", so its rules are in doubt";
    choice.refusal.remedy = Remedy::name_rules;
  } else {
    choice.wanted_rules = rules;
  }
  return choice;
}

const Database* other_database(const Databases& databases, const Rules& rules) {
  return databases.rules_named ? nullptr : databases.other_for(rules, start_position(rules));
}

// Words in passing, such as "unlike Lasker Morris", are too weak to lead to another database.
Choice by_rules(const Databases& databases, const RecordedRules& named, const Rules& rules) {
  if (fits(databases.main.rules(), rules)) return {&databases.main};
  const Database* const other =
      databases.path_named || named.in_passing ? nullptr : other_database(databases, rules);
  return other != nullptr ? Choice{other} : refuse_rules(databases, named, rules);
}

// Chooses for a game from PlayOK. `tag` is the tag that shows its origin, and is empty if only the
// numbered points suggest it.
Choice for_playok(const Databases& databases, const Tag& tag) {
  const Rules tournament = parse_rules("tournament");
  const Database& main = databases.main;
  if (fits(main.rules(), tournament)) return {&main};
  const bool standard = fits(main.rules(), Rules());
  if (!standard && tag.name.empty()) return {&main};
  if (const Database* const other = other_database(databases, tournament)) return {other};
  if (!standard) {
    const std::string source = "its " + tag.name + " tag, " + quote(tag.value) + ", means";
    return refuse_rules(databases, {.source = source, .line = tag.line}, tournament);
  }
  return {.database = &main,
          .warnings = {"PlayOK plays the tournament rules, in which a double mill takes two "
                       "stones, so the opening's values may differ"},
          .wanted_rules = tournament};
}

bool is_from(const Record& record, std::string_view site) {
  return letters_of(record.tag("Site").value).find(site) != std::string::npos;
}

// Sanmill's game and Gévay and Danner's are both called Lasker Morris, and differ in flying.
Rules meant_rules(const Databases& databases, const Record& record, const RecordedRules& named) {
  Rules sanmills = *named.rules;
  sanmills.flying = as_in_sanmill(sanmills).flying;
  const bool either = !named.settles_flying && sanmills.flying != named.rules->flying;
  return either && (is_from(record, "sanmill") || fits(databases.main.rules(), sanmills))
             ? sanmills
             : *named.rules;
}

Choice by_record(const Databases& databases, const Record& record, const RecordedRules& named) {
  if (named.custom && databases.rules_named) return {&databases.main};
  if (named.refusal) return {.refusal = *named.refusal};
  const Tag type = record.tag("GameType");
  const std::vector<std::string_view> type_numbers = words(type.value, ", ");
  const bool has_type = !type_numbers.empty() && rule_statement(type).says_nothing() &&
                        record.tag(own_rules_tag).value.empty();
  if (has_type && type_numbers.front() != "70") {
    return {.refusal = {"the GameType " + quote(type.value) + " is another game; Morris is 70",
                        type.line}};
  }
  if (named.rules.value_or(Rules()) == Rules() && !named.settles_double_mill) {
    if (is_from(record, "playok")) return for_playok(databases, record.tag("Site"));
    if (has_type) return for_playok(databases, type);
  }
  if (named.rules) return by_rules(databases, named, meant_rules(databases, record, named));
  const bool numbered = !record.moves.empty() && !names_points(record.moves) &&
                        record.moves.front().text.find_first_of(decimal_digits) == 0;
  return numbered ? for_playok(databases, {}) : Choice{&databases.main};
}

}  // namespace

Choice choose_database(const Databases& databases, const Record& record) {
  const RecordedRules named = recorded_rules(record);
  Choice choice = by_record(databases, record, named);
  if (choice.database == nullptr && databases.overrules_records) {
    RecordedRules refused = named;
    if (!named.rules || fits(databases.main.rules(), *named.rules))
      refused.refusal = choice.refusal;
    choice = {&databases.main, {overruled_warning(refused, databases.main.rules()) + ", as asked"}};
  }
  if (choice.database == nullptr) return choice;
  choice.warnings.insert(choice.warnings.end(), named.warnings.begin(), named.warnings.end());
  choice.draw_after = named.draw_after;
  choice.ending_draw_after = named.ending_draw_after;
  return choice;
}

}  // namespace merels
