#include "game/records/rule_statement.hpp"

#include <algorithm>
#include <string>

#include "game/records/prose.hpp"
#include "system/spellings.hpp"
#include "system/text.hpp"

namespace merels {
namespace {

// Whatever such a field holds is rules, whether or not it is understood.
bool is_rules_field(std::string_view key) {
  if (starts_with_any(key, "time|clock|tiebreak|opening|scor|pairing|rating|draw")) return false;
  return ends_with_any(key, "houserule|variant|variante|rules|ruleset|regeln|regels") ||
         is_any(key,
                "rule|variantname|regel|regelwerk|spielart|regles|reglesdujeu|reglas|regole|"
                "regras|zasady|wariant|szabalyok|правила|Правила|вариант|Вариант|规则|变体");
}

bool is_switch_field(std::string_view key, std::string_view value) {
  const bool yes_or_no = is_any(value, "yes|no|true|false|on|off");
  if (contains_any(key, "fly|diagonal") && is_any(value, "0|1")) return true;
  // A number is that of a board in a match, or of the captures in a game.
  if (is_any(key, "board|capture"))
    return value.find_first_of(decimal_digits) == std::string_view::npos;
  return is_any(key,
                "flying|springen|removefrommills|stones|diagonals|doublemill|millstones|"
                "movewhileplacing|fullboard|drawafter|endingdrawafter") ||
         (yes_or_no && contains_any(key, "fly|jump|diagonal|mill|captur|remov|placing"));
}

bool is_person_field(std::string_view key) {
  return is_any(english_tag_name(key), "White|Black") ||
         starts_with_any(key, "white|black|player|spieler|annotator");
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
  if (is_any(key, "settings|options")) return rule_statement({.value = std::string(value)});
  if (is_any(key, "type|mode")) return statement_in_title(value);
  if (is_any(key, "game|gamename|gametype|spiel|jeu|juego|gioco|游戏")) {
    // Such a field may also hold the game's number or its players.
    const RuleStatement game = statement_in(value, Expect::rules);
    const bool pairing = value.find(" - ") != std::string_view::npos;
    return game.unknown || pairing ? statement_in_text(value) : game;
  }
  RuleStatement rule = statement_in(both, Expect::rules);
  const bool one_switch =
      !rule.unknown && rule.phrases.size() == 1 && rule.phrases[0].letters.starts_with(key);
  if (one_switch) return rule;
  if (is_switch_field(key, setting)) return {.unknown = true};
  if (is_any(setting, "no|false|off")) return {};
  RuleStatement in_both = statement_in_text(both);
  return in_both.says_nothing() ? statement_in_text(value) : in_both;
}

// The text on each side of a key. "Club, 50-move rule" has "club50" before "moverule".
struct Around {
  std::string_view before;
  std::string_view after;

  [[nodiscard]] std::string_view unit() const {
    return after.substr(std::min(after.find_first_not_of(decimal_digits), after.size()));
  }
  [[nodiscard]] std::optional<int> number_after() const {
    return parse_integer(after.substr(0, after.size() - unit().size()));
  }
  [[nodiscard]] std::optional<int> number_before() const {
    if (before.ends_with("fifty")) return 50;
    return parse_integer(before.substr(before.find_last_not_of(decimal_digits) + 1));
  }
};

std::optional<Around> around(std::string_view letters, std::string_view keys) {
  const std::string_view key =
      find_spelling(keys, [&](auto part) { return contains_any(letters, part); });
  if (key.empty()) return std::nullopt;
  const std::size_t at = letters.find(key);
  return Around{letters.substr(0, at), letters.substr(at + key.size())};
}

void read_sanmill_limits(std::string_view letters, DrawStatement& statement) {
  while (const std::optional<Around> key = around(letters, "nmoverule")) {
    const std::optional<int> plies = key->number_after();
    if (plies)
      (key->before.ends_with("endgame") ? statement.endgame_limit : statement.limit) = plies;
    statement.from_sanmill = statement.from_sanmill || plies;
    letters = key->after;
  }
}

void read_other_limits(std::string_view letters, DrawStatement& statement) {
  if (const auto key = around(letters, "noprogresslimit|noprogressrule|plylimit")) {
    (key->unit().starts_with("move") ? statement.moves : statement.limit) = key->number_after();
  } else if (const auto vague = around(letters, "movelimit|drawrules|drawrule")) {
    const bool plies = starts_with_any(vague->unit(), "pl|half");
    (plies ? statement.limit : statement.moves) = vague->number_after();
  }
  if (statement.limit || statement.moves) return;
  if (const auto key = around(letters, "plyrule|plylimit")) statement.limit = key->number_before();
  if (const auto key = around(letters, "moverule|movesrule|movelimit")) {
    statement.moves = key->number_before();
  }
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

DrawStatement draw_statement(const Tag& tag) {
  const std::string name = letters_of(tag.name);
  const std::string letters = name + letters_of(tag.value);
  DrawStatement statement;
  read_sanmill_limits(letters, statement);
  if (!statement.from_sanmill) read_other_limits(letters, statement);
  if (const auto key = around(letters, "threefoldrepetitionrule|threefoldrepetition")) {
    const bool off =
        ends_with_any(key->before, "no|without") || starts_with_any(key->after, "false|off|no|0");
    statement.repetition = !off;
    statement.from_sanmill = statement.from_sanmill || name == "threefoldrepetitionrule";
  }
  const bool sanmill_limit = is_any(name, "nmoverule|endgamenmoverule");
  statement.unknown = (sanmill_limit && (!statement.from_sanmill || tag.value.starts_with('-'))) ||
                      std::max(statement.limit, statement.endgame_limit) > longest_draw_limit;
  return statement;
}

bool mentions_rules(std::string_view line) {
  const Tag tag = {.value = std::string(line)};
  return !rule_statement(tag).says_nothing() || !draw_statement(tag).says_nothing();
}

}  // namespace merels
