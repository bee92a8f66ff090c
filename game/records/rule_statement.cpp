#include "game/records/rule_statement.hpp"

#include <algorithm>
#include <initializer_list>
#include <string>

#include "game/records/header_line.hpp"
#include "system/text.hpp"

namespace merels {
namespace {

using Keys = std::initializer_list<std::string_view>;

bool is_one_of(std::string_view key, Keys keys) {
  return std::ranges::find(keys, key) != keys.end();
}

bool has_one_of(std::string_view key, Keys parts) {
  return std::ranges::any_of(parts,
                             [&](auto part) { return key.find(part) != std::string_view::npos; });
}

// Whatever such a field holds is rules, whether or not it is understood.
bool is_rules_field(std::string_view key) {
  const Keys other_matters = {"time", "clock",   "tiebreak", "opening",
                              "scor", "pairing", "rating",   "draw"};
  if (std::ranges::any_of(other_matters, [&](auto front) { return key.starts_with(front); }))
    return false;
  const Keys endings = {"houserule", "variant", "variante", "rules", "ruleset", "regeln", "regels"};
  return std::ranges::any_of(endings, [&](auto ending) { return key.ends_with(ending); }) ||
         is_one_of(key, {"rule", "variantname", "regel", "regelwerk", "spielart", "regles",
                         "reglesdujeu", "reglas", "regole", "regras", "zasady", "wariant",
                         "szabalyok", "правила", "Правила", "вариант", "Вариант", "规则", "变体"});
}

// Such a field may also hold the game's number or its players.
bool is_game_field(std::string_view key) {
  return is_one_of(key, {"game", "gamename", "gametype", "spiel", "jeu", "juego", "gioco", "游戏"});
}

bool is_switch_field(std::string_view key, std::string_view value) {
  const bool yes_or_no = is_one_of(value, {"yes", "no", "true", "false", "on", "off"});
  if (has_one_of(key, {"fly", "diagonal"}) && is_one_of(value, {"0", "1"})) return true;
  // A number is that of a board in a match, or of the captures in a game.
  if (is_one_of(key, {"board", "capture"}))
    return value.find_first_of(decimal_digits) == std::string_view::npos;
  return is_one_of(key,
                   {"flying", "springen", "removefrommills", "stones", "diagonals", "doublemill",
                    "millstones", "movewhileplacing", "fullboard", "drawafter"}) ||
         (yes_or_no &&
          has_one_of(key, {"fly", "jump", "diagonal", "mill", "captur", "remov", "placing"}));
}

bool is_person_field(std::string_view key) {
  const Keys fronts = {"white", "black", "player", "spieler", "annotator"};
  const std::vector<Tag> header(1, {.name = english_tag_name(key)});
  return names_player(header) ||
         std::ranges::any_of(fronts, [&](auto front) { return key.starts_with(front); });
}

RuleStatement statement_in(std::string_view text, Expect expect) {
  RuleStatement statement = {rule_phrases(text, expect)};
  const bool other_words = std::erase_if(statement.phrases, [](const RulePhrase& phrase) {
                             return phrase.kind == RulePhrase::Kind::other;
                           }) > 0;
  (expect == Expect::rules ? statement.unknown : statement.in_passing) = other_words;
  return statement;
}

RuleStatement statement_in_text(std::string_view text) {
  RuleStatement statement = statement_in(text, Expect::any_text);
  RuleStatement whole = statement_in(text, Expect::rules);
  if (whole.unknown) return statement;
  // Once the text is known to be about rules, "standard" in "standard --stones 4" is rules too.
  if (!statement.phrases.empty()) return whole;
  // With no other word beside it, "5 stones" may be rules. "Tournament" is just an event.
  whole.in_passing = true;
  const bool has_switch = std::ranges::any_of(whole.phrases, [](const RulePhrase& phrase) {
    return phrase.meaning.starts_with("--stones") || phrase.meaning.starts_with("--diagonals");
  });
  return has_switch ? whole : RuleStatement();
}

// Where a game's name may stand, "Lasker" alone is as likely to be that as a player's.
RuleStatement statement_in_title(std::string_view text) {
  if (plain_letters(text) != "lasker") return statement_in_text(text);
  return {.phrases = rule_phrases(text, Expect::rules), .in_passing = true};
}

RuleStatement statement_in_rules_field(std::string_view value) {
  RuleStatement statement = statement_in(value, Expect::rules);
  // Spelled exactly as Merels spells it, this is Merels's game, which has no ban.
  if (value == "morabaraba" || value.starts_with("morabaraba --")) {
    statement.phrases.front() = {RulePhrase::Kind::game, "morabaraba"};
  }
  return statement;
}

RuleStatement statement_in_field(std::string_view name, std::string_view value) {
  const std::string key = plain_letters(name);
  const std::string setting = plain_letters(value);
  const std::string both = std::string(name) + " " + std::string(value);
  if (is_rules_field(key)) {
    // The name may say something too, as in "No-flying rules: see below".
    RuleStatement statement = statement_in_rules_field(trimmed(value));
    return statement.says_nothing() ? statement_in_text(name) : statement;
  }
  if (setting.empty()) return statement_in(name, Expect::any_text);
  if (key == "fen" || is_person_field(key)) return {};
  if (key == "settings" || key == "options") return rule_statement({.value = std::string(value)});
  if (key == "type" || key == "mode") return statement_in_title(value);
  if (is_game_field(key)) {
    const RuleStatement game = statement_in(value, Expect::rules);
    const bool pairing = value.find(" - ") != std::string_view::npos;
    return game.unknown || pairing ? statement_in_text(value) : game;
  }
  RuleStatement rule = statement_in(both, Expect::rules);
  const bool one_switch =
      !rule.unknown && rule.phrases.size() == 1 && rule.phrases[0].letters.starts_with(key);
  if (one_switch) return rule;
  if (is_switch_field(key, setting)) return {.unknown = true};
  if (is_one_of(setting, {"no", "false", "off"})) return {};
  RuleStatement in_both = statement_in_text(both);
  return in_both.says_nothing() ? statement_in_text(value) : in_both;
}

}  // namespace

RuleStatement rule_statement(const Tag& tag) {
  if (!tag.name.empty()) return statement_in_field(tag.name, tag.value);
  const std::string_view line = tag.value;
  for (const std::string_view separator : {":", "=", "："}) {
    const std::size_t at = line.find(separator);
    if (at == std::string_view::npos) continue;
    RuleStatement field =
        statement_in_field(line.substr(0, at), line.substr(at + separator.size()));
    if (!field.says_nothing() || words(line.substr(0, at)).size() <= 1) return field;
  }
  return statement_in_title(line);
}

}  // namespace merels
