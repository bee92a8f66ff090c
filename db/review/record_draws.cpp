#include "db/review/record_draws.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <string>
#include <vector>

#include "db/review/record_settings.hpp"
#include "game/records/prose.hpp"
#include "game/text.hpp"

namespace merels {
namespace {

// Reads Sanmill's three settings, which may also be tags.
StatedDraws sanmill_draws(const Record& record) {
  const std::map<std::string, int> highest = {{"nmoverule", longest_draw_limit},
                                              {"endgamenmoverule", longest_draw_limit},
                                              {"threefoldrepetitionrule", 1}};
  std::map<std::string, int> values;
  for (const std::vector<Tag>* list : {record.settings.get(), &record.tags}) {
    for (const Tag& setting : *list) {
      const auto key = highest.find(letters_of(setting.name));
      if (key == highest.end()) continue;
      const int value = setting_number(setting).value_or(-1);
      const bool in_range = value >= 0 && value <= key->second;
      if (in_range && values.emplace(key->first, value).first->second == value) continue;
      return {.refusal =
                  RecordError{"the setting " + quote(setting.name + " = " + setting.value) +
                                  (in_range ? " contradicts an earlier one" : " is not understood"),
                              setting.line}};
    }
  }
  const bool states_limit = values.contains("nmoverule");
  DrawRules rules = {.limit = values["nmoverule"], .endgame_limit = values["endgamenmoverule"]};
  if (values["threefoldrepetitionrule"] == 1) rules.repetition = Repetition::after_quiet_moves;
  rules.limit_beats_blockade = rules.limit_for(fewest_stones) > 0;
  return {rules, states_limit};
}

bool mentions(const std::string& letters, std::initializer_list<const char*> words) {
  return std::ranges::any_of(
      words, [&](const char* word) { return letters.find(word) != std::string::npos; });
}

}  // namespace

std::string StatedDraws::conflict_with(const Rules& tables) const {
  if (!states_limit || tighter_limit(rules.limit, tables.draw_after) == rules.limit) return "";
  return "it was played with " +
         (rules.limit == 0 ? "no limit" : describe(DrawRules{rules.limit})) +
         ", and the database has " + describe(DrawRules{tables.draw_after});
}

StatedDraws stated_draws(const Record& record, History game, std::optional<int> limit) {
  StatedDraws stated = sanmill_draws(record);
  DrawRules& rules = stated.rules;
  const std::string termination = letters_of(record.tag("Termination").value);
  const bool drawn = record.result() == "1/2-1/2";
  const int quiet_plies = game.back().quiet_plies;
  if (!limit && !stated.states_limit && rules.endgame_limit == 0 && quiet_plies > 0 &&
      mentions(termination, {"noprogress", "moverule", "movesrule", "fiftymove", "50move"})) {
    limit = quiet_plies;
  }
  if (limit) {
    rules.limit = *limit;
    stated.states_limit = true;
  }
  // A drawn game that stops at a third occurrence shows the rule, and how its players counted.
  if (drawn || mentions(termination, {"repetition"})) {
    for (const Repetition counting : {Repetition::every_position, Repetition::after_quiet_moves}) {
      if (DrawRules{.repetition = counting}.occurrences(game, game.back()) == 3) {
        rules.repetition = counting;
      }
    }
  }
  return stated;
}

}  // namespace merels
