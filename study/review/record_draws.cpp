#include "study/review/record_draws.hpp"

#include <string_view>
#include <vector>

#include "game/records/rule_statement.hpp"
#include "system/spellings.hpp"
#include "system/text.hpp"

namespace merels {
namespace {

// Sanmill offers no shorter limit. A game that stops sooner began with a FEN that lacked its count.
constexpr int shortest_likely_limit = 10;

// Whatever in a record may state a draw rule. A title or comment is a tag without a name.
std::vector<Tag> statements_of(const Record& record) {
  std::vector<Tag> all = *record.settings;
  all.insert(all.end(), record.tags.begin(), record.tags.end());
  for (const std::string_view line : words(record.prose, "\n")) {
    all.push_back({"", std::string(line), record.line});
  }
  all.push_back({"", record.comment, record.line});
  return all;
}

// Joins the statements of a record, which may add to each other but not differ.
class DrawGatherer {
 public:
  // `count` is the no-progress count at the end of the game.
  DrawGatherer(int count, bool limit_known) : count_(count), limit_known_(limit_known) {}

  void add(const Tag& tag) {
    DrawStatement said = draw_statement(tag);
    if (said.unknown) return fail(tag, "is not understood");
    if (said.moves && !limit_known_) {
      // Only a game that ended by the limit shows which unit was meant.
      if (count_ == *said.moves || count_ == 2 * *said.moves) said.limit = count_;
      if (!said.limit) fail(tag, "may count plies or pairs of them", Remedy::name_limit);
    }
    merge(tag, said.limit, all.limit);
    merge(tag, said.endgame_limit, all.endgame_limit);
    merge(tag, said.repetition, all.repetition);
    all.from_sanmill = all.from_sanmill || said.from_sanmill;
  }

  // A Termination by a limit, where nothing has said which.
  void add_termination(const Tag& tag) {
    const bool by_limit = contains_any(letters_of(tag.value), "noprogress|moverule");
    if (!by_limit || limit_known_ || all.limit || all.endgame_limit) return;
    if (count_ < shortest_likely_limit)
      return fail(tag, "does not say which limit", Remedy::name_limit);
    all.limit = count_;
  }

  DrawStatement all;
  std::optional<RecordError> refusal;

 private:
  template <class Rule>
  void merge(const Tag& tag, const std::optional<Rule>& said, std::optional<Rule>& known) {
    if (said && known && said != known) fail(tag, "contradicts an earlier one");
    if (said) known = said;
  }

  void fail(const Tag& tag, const char* reason, Remedy remedy = Remedy::none) {
    if (refusal) return;
    const std::string text = tag.name.empty() ? tag.value : tag.name + " = " + tag.value;
    refusal = {"the draw rule " + quote(text) + " " + reason, tag.line, 0, remedy};
  }

  int count_;
  bool limit_known_;
};

}  // namespace

std::string StatedDraws::conflict_with(const Rules& tables) const {
  const auto conflict = [](const DrawRules& played, const DrawRules& own) -> std::string {
    const int limit = played.limit_for(fewest_stones);
    if (tighter_limit(limit, own.limit_for(fewest_stones)) == limit) return "";
    return "it was played with " + (limit == 0 ? "no limit" : describe(played)) +
           ", and the database has " + describe(own);
  };
  std::string text = states_limit ? conflict({rules.limit}, {tables.draw_after}) : "";
  if (!text.empty() || !states_ending_limit) return text;
  return conflict({rules.limit, rules.endgame_limit}, {0, tables.ending_draw_after});
}

StatedDraws stated_draws(const Record& record, History game, std::optional<int> limit,
                         std::optional<int> ending_limit) {
  const Tag termination = record.tag("Termination");
  DrawGatherer gatherer(game.back().quiet_plies, limit.has_value());
  for (const Tag& tag : statements_of(record)) gatherer.add(tag);
  if (ending_limit) gatherer.all.endgame_limit = ending_limit;
  gatherer.add_termination(termination);
  const DrawStatement& said = gatherer.all;
  if (!limit) limit = said.limit;

  DrawRules rules = {.limit = limit.value_or(0), .endgame_limit = said.endgame_limit.value_or(0)};
  rules.limit_beats_blockade = said.from_sanmill && rules.limit_for(fewest_stones) > 0;
  const auto occurrences = [&](Repetition counting) {
    return DrawRules{.repetition = counting}.occurrences(game, game.back());
  };
  // A drawn game that stops at a third occurrence shows the rule, and how its players counted.
  const bool repeated =
      record.result() == "1/2-1/2" && occurrences(Repetition::every_position) >= 3;
  const bool terminated = letters_of(termination.value).find("repetition") != std::string::npos;
  if (said.repetition.value_or(repeated || terminated)) {
    const bool as_sanmill =
        occurrences(Repetition::after_quiet_moves) == 3 || (said.from_sanmill && !repeated);
    rules.repetition = as_sanmill ? Repetition::after_quiet_moves : Repetition::every_position;
  }
  return {rules, limit.has_value(), said.endgame_limit.has_value(), gatherer.refusal};
}

}  // namespace merels
