#include "game/records/rule_phrases.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <map>
#include <utility>

#include "game/rule_table.hpp"
#include "system/spellings.hpp"
#include "system/text.hpp"

namespace merels {
namespace {

using PhraseKind = RulePhrase::Kind;

// The characters that are spelled another way before words are compared. libmerels has no tables
// of Unicode, so these are only the accents that the phrases need.
constexpr std::array<std::pair<std::string_view, std::string_view>, 11> plain_characters = {
    {{"'|’|`|´|\u0308|\u0301|\u0300", ""},
     {"ä|á", "a"},
     {"é|è|È", "e"},
     {"í", "i"},
     {"ö|Ö|ø", "o"},
     {"ü|Ü", "u"},
     {"ß", "ss"},
     {"ł", "l"},
     {long_dashes, "-"},
     {"\u00A0|“|”|„|：", " "},
     {"，", ","}}};

// What stands for the byte at this offset. Commas and spaced dashes are words too, so that
// "Lasker - Morris" stays two players.
std::string_view plain_form(std::string_view text, std::size_t at) {
  const auto byte = static_cast<unsigned char>(text[at]);
  const std::string_view before = at == 0 ? " " : text.substr(at - 1, 1);
  const std::string_view after = text.substr(at + 1, 1);
  const bool in_number = byte == ',' && parse_integer(before) && parse_integer(after);
  if (std::isalnum(byte) != 0 || byte >= 0x80 || in_number) return text.substr(at, 1);
  if (byte == '-' && before == " ") return after == "-" ? " -- " : " - ";
  return byte == ',' || byte == ';' ? " , " : " ";
}

std::vector<std::string> plain_words(std::string_view written) {
  std::string text = lower_case(written);
  for (const auto& [spellings, letter] : plain_characters) respell(text, spellings, letter);
  std::string plain;
  for (std::size_t at = 0; at < text.size(); ++at) plain += plain_form(text, at);
  const std::vector<std::string_view> list = words(plain);
  return {list.begin(), list.end()};
}

// The pattern of a game's name. Digits need "men" or "er", since "5. Mühle-Turnier" is an event.
std::string mens_morris(const std::string& digits, const std::string& numerals) {
  std::string fronts = numerals;
  for (const std::string_view digit : words(digits, "|")) {
    for (const char* ending : {"men", "man", "er"}) fronts += "|" + std::string(digit) + ending;
  }
  return fronts + " _|men|man _|s morris|muhle|muehle";
}

// Each phrase is kept with its words run together, so "TwelveMensMorris" is found too.
class PhraseBook {
 public:
  PhraseBook() {
    add_games();
    add_unheld_games();
    add_switches();
    add_stones();
    // These tell how a game went.
    add(Expect::any_text,
        "wins|won|win|winning|loses|lost|drew|gewinnt with|without|ohne flying|springen",
        PhraseKind::other);
    add(Expect::any_text, "white|black|he|she cannot|cant|maynot fly|jump", PhraseKind::other);
    add(Expect::rules, "custom|benutzerdefiniert", PhraseKind::custom);
    add(Expect::rules,
        rules_words_ +
            "|,|-|--|the|of|with|avec|con|and|game|play|played|under|allowed|official|mit|und|"
            "fromposition|setup|position|unknown|touchmove|threefoldrepetition",
        PhraseKind::filler);
  }

  [[nodiscard]] const RulePhrase* find(const std::string& letters, Expect expect) const {
    const auto found = phrases_.find(letters);
    if (found == phrases_.end()) return nullptr;
    const auto& [phrase, where] = found->second;
    return where == Expect::any_text || expect == Expect::rules ? &phrase : nullptr;
  }

  // Chinese puts no blanks between words, so its phrases are looked for within a word.
  [[nodiscard]] const RulePhrase* find_within(const std::string& word) const {
    for (auto at = phrases_.lower_bound("\x80"); at != phrases_.end(); ++at) {
      if (word.find(at->first) != std::string::npos) return &at->second.first;
    }
    return nullptr;
  }

 private:
  // A pattern is a row of slots, each with alternatives between bars. "_" is the empty one.
  void add(Expect where, const std::string& pattern, PhraseKind kind,
           const std::string& meaning = "") {
    std::vector<std::string> spellings = {""};
    for (const std::string_view slot : words(pattern)) {
      std::vector<std::string> longer;
      for (const std::string_view word : words(slot, "|")) {
        for (const std::string& front : spellings) {
          longer.push_back(front + std::string(word == "_" ? "" : word));
        }
      }
      spellings = std::move(longer);
    }
    for (const std::string& letters : spellings) {
      phrases_.try_emplace(letters, RulePhrase{kind, meaning, letters}, where);
    }
  }

  // For a word that is rules in any text only if "rules" or the like stands beside it.
  void add_name(const std::string& names, PhraseKind kind, const std::string& meaning) {
    add(Expect::rules, names, kind, meaning);
    add(Expect::any_text, names + " " + rules_words_, kind, meaning);
    add(Expect::any_text, rules_words_ + " " + names, kind, meaning);
  }

  void add_games() {
    const auto game = [&](const std::string& pattern, const std::string& meaning) {
      add(Expect::any_text, pattern, PhraseKind::game, meaning);
    };
    add(Expect::rules, mill_words_ + "|merels|merrills|muhlespiel|jeudumoulin|marelle|molenspel",
        PhraseKind::any_game);
    add(Expect::any_text, mens_morris("9", "nine|neuner"), PhraseKind::family, "standard");
    add(Expect::any_text, "standard9mm|九子棋", PhraseKind::family, "standard");
    add(Expect::rules, "9mm|nmm", PhraseKind::family, "standard");
    add_name("standard|normal|classic|default", PhraseKind::game, "standard");
    add_name("tournament|turnier|tournoi|torneo|wmd", PhraseKind::rule, "--double-mill two");
    add_name("lasker|laskers", PhraseKind::game, "lasker");
    game("lasker|laskers|laskersche " + mill_words_, "lasker");
    game(mill_words_ + " de|di lasker", "lasker");
    game(mens_morris("10", "ten|zehner"), "lasker");
    game("拉斯克", "lasker");
    game(mens_morris("11", "eleven|elfer"), "standard --stones 11 --diagonals yes");
    add_mens_morris("3", "three", "dreier");
    add_mens_morris("5", "five", "funfer|fuenfer");
    add_mens_morris("6", "six", "sechser");
    add_mens_morris("7", "seven", "siebener");
    add_mens_morris("12", "twelve", "zwolfer|zwoelfer");
    game("六子棋", "six-mens");
    game("12mm|十二子棋|alquerquededoce", "twelve-mens");
    // Sesotho is a language too.
    add_name("sesotho", PhraseKind::game, "sesotho");
    game("sesotho " + mill_words_, "sesotho");
  }

  void add_mens_morris(const std::string& digits, const std::string& english,
                       const std::string& german) {
    const std::string name = english + "-mens";
    add(Expect::any_text, mens_morris(digits, english + "|" + german), PhraseKind::game, name);
    add(Expect::rules, english + "|" + digits + " mens", PhraseKind::game, name);
  }

  void add_unheld_games() {
    add(Expect::any_text,
        "morabaraba|marabaraba|mlabalaba|umlabalaba|莫拉巴拉巴|морабараба|Морабараба",
        PhraseKind::unheld,
        "Sanmill and the South African rules ban moving straight back to re-form a mill, and draw "
        "after ten plies once a side has three stones");
    const std::string board = "it has another board, or other rules";
    add(Expect::any_text, mens_morris("4", "four"), PhraseKind::unheld, board);
    add(Expect::any_text, "tapatan|nineholes|picaria", PhraseKind::unheld, board);
    add(Expect::rules, "achi", PhraseKind::unheld, board);
    const std::string rules = "it has rules for which Merels has no switch";
    add(Expect::any_text, "russian|russische|onetime " + mill_words_, PhraseKind::unheld, rules);
    add(Expect::any_text,
        "dooz|chamgonu|zhiqi|chengsanqi|dasanqi|mulmulan|nerenchi|elfilja|shax|成三棋|打三棋|直棋",
        PhraseKind::unheld, rules);
  }

  void add_rule(const std::string& pattern, const std::string& meaning) {
    add(Expect::any_text, pattern, PhraseKind::rule, meaning);
  }

  void add_yes_or_no(const std::string& name, const std::string& nouns) {
    add_rule("no|non|without|ohne|kein|keine|sans|sin|senza|zonder _|the " + nouns,
             "--" + name + " no");
    add_rule("with|mit|avec|con " + nouns, "--" + name + " yes");
    add_rule(
        nouns +
            " _|-|is|are|was|ist|allowed|enabled|rule|erlaubt no|off|false|0|none|never|"
            "nein|non|aus|notallowed|notused|notpermitted|forbidden|banned|disabled|disallowed|"
            "prohibited|verboten|nichterlaubt|interdit",
        "--" + name + " no");
    add_rule(nouns + " _|-|is|allowed|enabled yes|on|true|ja|oui|si|allowed|enabled|erlaubt",
             "--" + name + " yes");
    add(Expect::rules, nouns + " _|1", PhraseKind::rule, "--" + name + " yes");
  }

  void add_switches() {
    for (const RuleSwitch& rule : rule_switches()) {
      // "Board three" and "the capture may" are ordinary words, so in any text they need dashes.
      const Expect bare = is_any(rule.name, "board|capture") ? Expect::rules : Expect::any_text;
      for (const RuleChoice& choice : rule.choices) {
        const std::string letters = letters_of(rule.name + choice.word);
        const std::string meaning = "--" + rule.name + " " + choice.word;
        add(bare, letters, PhraseKind::rule, meaning);
        if (bare == Expect::rules) add_rule("--" + letters, meaning);
      }
    }
    add_yes_or_no(
        "flying",
        "flying|fly|mayfly|flight|jumping|jumps|hopping|springen|fliegen|vol|saut|vuelo|volo");
    add_rule("cannot|cant|maynot fly|jump", "--flying no");
    add_rule("不飞子|禁止飞子|不能飞|不可飞|不允许飞", "--flying no");
    add_yes_or_no("diagonals", "diagonals|diagonallines|hasdiagonallines|diagonalen|diagonales");
    add_yes_or_no("move-while-placing", "movewhileplacing|movingwhileplacing");
    const std::string double_mill = "doublemill|doublemills|doppelmuhle";
    add_rule(
        double_mill +
            " takes|take|removes|remove|captures|capture|nimmt two|both|2|zwei _|stones|steine",
        "--double-mill two");
    add(Expect::rules, double_mill + " 2", PhraseKind::rule, "--double-mill two");
    add(Expect::rules, double_mill + " 1", PhraseKind::rule, "--double-mill one");
  }

  void add_stones() {
    constexpr std::array names = {"three", "four", "five", "six",    "seven",
                                  "eight", "nine", "ten",  "eleven", "twelve"};
    for (int stones = fewest_stones; stones <= most_stones; ++stones) {
      const std::string digits = std::to_string(stones);
      add_stones(digits, digits + "|" + names.at(stones - fewest_stones));
      for (int blacks = fewest_stones; blacks <= most_stones; ++blacks) {
        const std::string both = digits + "," + std::to_string(blacks);
        add_rule("--stones" + both, "--stones " + both);
        add(Expect::rules, "stones" + both, PhraseKind::rule, "--stones " + both);
      }
    }
  }

  void add_stones(const std::string& digits, const std::string& number) {
    const std::string meaning = "--stones " + digits;
    const std::string nouns = " stones|pieces|men|steine|steinen|pions|fichas ";
    const std::string each = " each|aside|perside|perplayer|prospieler ";
    add_rule("--stones" + digits, meaning);
    add_rule(number + nouns + each, meaning);
    // "White wins with 4 stones" is no rule.
    add_rule("played|playing|game|games|morris|mill|muhle|gespielt with|mit " + number + nouns,
             meaning);
    add_rule(number + " stone|stones|piece game|morris|variant", meaning);
    add(Expect::rules, number + nouns, PhraseKind::rule, meaning);
    add(Expect::rules, "_|numberof|num" + nouns + "_|count|each|perside|perplayer " + number,
        PhraseKind::rule, meaning);
  }

  std::string rules_words_ = "rules|ruleset|variant|variante|regeln|regles|reglas|regole";
  std::string mill_words_ = "morris|mill|mills|muhle|muehle|moulin|molino|mulino|malom|mlynek";
  std::map<std::string, std::pair<RulePhrase, Expect>> phrases_;
};

// The switch for a no-progress limit that these letters name, or else nothing. A comment's "draw
// after 40 moves" tells how the game went, so the dashes are needed there.
std::string limit_named(std::string_view letters, Expect expect) {
  if (!take_any(letters, "--") && expect != Expect::rules) return "";
  if (letters == "drawafter") return "--draw-after";
  return letters == "endingdrawafter" ? "--ending-draw-after" : "";
}

// Takes the longest phrase that begins at word `at`, or else that word.
RulePhrase take_phrase(const std::vector<std::string>& list, std::size_t& at, Expect expect) {
  static const PhraseBook book;
  constexpr std::size_t most_words = 5;
  const std::size_t first = at++;
  const RulePhrase* const within = book.find_within(list[first]);
  RulePhrase longest = within != nullptr ? *within : RulePhrase();
  std::string letters;
  for (std::size_t last = first; last < std::min(first + most_words, list.size()); ++last) {
    if (const std::string limit = limit_named(letters, expect); !limit.empty()) {
      at = last + 1;
      return {PhraseKind::rule, limit + " " + list[last], letters};
    }
    letters += list[last];
    if (const RulePhrase* const phrase = book.find(letters, expect)) {
      longest = *phrase;
      at = last + 1;
    }
  }
  return longest;
}

}  // namespace

std::vector<RulePhrase> rule_phrases(std::string_view text, Expect expect) {
  const std::vector<std::string> list = plain_words(text);
  std::vector<RulePhrase> phrases;
  for (std::size_t at = 0; at < list.size();) {
    RulePhrase phrase = take_phrase(list, at, expect);
    const bool runs_on =
        phrase.kind == PhraseKind::other && !phrases.empty() && phrases.back().kind == phrase.kind;
    if (!runs_on && phrase.kind != PhraseKind::filler) phrases.push_back(std::move(phrase));
  }
  return phrases;
}

std::string plain_letters(std::string_view text) {
  std::string letters;
  for (const std::string& word : plain_words(text)) {
    if (word != "," && !word.starts_with('-')) letters += word;
  }
  return letters;
}

}  // namespace merels
