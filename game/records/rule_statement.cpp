#include "game/records/rule_statement.hpp"

#include <algorithm>
#include <initializer_list>
#include <string>

#include "game/records/header_line.hpp"
#include "game/text.hpp"

namespace merels {
namespace {

using Keys = std::initializer_list<std::string_view>;

bool is_one_of(std::string_view key, Keys keys) {
  return std::ranges::find(keys, key) != keys.end();
}

bool has_one_of(std::string_view key, Keys parts) {
  return std::ranges::any_of(parts, [&](auto part) { return key.find(part) != key.npos; });
}

// Whatever such a field holds is rules, whether or not it is understood.
bool is_rules_field(std::string_view key) {
  const Keys endings = {"variant", "variante", "rules", "ruleset", "regeln", "regels"};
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
  const bool yes_or_no = is_one_of(value, {"yes", "no", "true", "false", "on", "off", "0", "1"});
  return is_one_of(key, {"flying", "springen", "stones", "diagonals", "doublemill", "millstones",
                         "movewhileplacing", "fullboard", "drawafter"}) ||
         (yes_or_no &&
          has_one_of(key, {"fly", "jump", "diagonal", "mill", "captur", "remov", "placing"}));
}

bool is_person_field(std::string_view key) {
  const Keys fronts = {"white", "black", "player", "spieler", "annotator"};
  return names_player({{english_tag_name(key)}}) ||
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
  // With no other word beside it, this name is as likely to be the game's as a player's.
  if (plain_letters(text) == "lasker") {
    return {.phrases = rule_phrases(text, Expect::rules), .in_passing = true};
  }
  const RuleStatement statement = statement_in(text, Expect::any_text);
  if (statement.phrases.empty()) return {};
  // Once the text is known to be about rules, "standard" in "standard --stones 4" is rules too.
  const RuleStatement whole = statement_in(text, Expect::rules);
  return whole.unknown ? statement : whole;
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
  if (key == "fen" || is_person_field(key)) return {};
  if (is_game_field(key)) {
    const RuleStatement game = statement_in(value, Expect::rules);
    const bool pairing = value.find(" - ") != std::string_view::npos;
    return game.unknown || pairing ? statement_in_text(value) : game;
  }
  RuleStatement rule = statement_in(both, Expect::rules);
  const bool one_switch =
      !rule.unknown && rule.phrases.size() == 1 && rule.phrases[0].letters.starts_with(key);
  if (one_switch && !setting.empty()) return rule;
  if (!setting.empty() && is_switch_field(key, setting)) return {.unknown = true};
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
  return statement_in_text(line);
}

}  // namespace merels
