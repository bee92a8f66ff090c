// The words in which records name their rules, in several languages.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace merels {

struct RulePhrase {
  enum class Kind : std::uint8_t {
    game,      // `meaning` is a rule set and perhaps switches, as in "standard --stones 12"
    family,    // Nine Men's Morris, which some play with two captures for a double mill
    any_game,  // a word such as "Morris", which is the standard game unless more is said
    rule,      // `meaning` is one switch, as in "--flying no"
    unheld,    // a game that no table holds; `meaning` says why
    custom,    // the rules were not recorded
    filler,    // a word such as "with"
    other      // no phrase about rules
  };
  Kind kind = Kind::other;
  std::string meaning = {};
  std::string letters = {};  // as it was found
};

// "Tournament" or "Lasker" is rules only where rules are expected, and not in any text.
enum class Expect : std::uint8_t { any_text, rules };

// Cuts the text into phrases, taking the longest at each word. A run of other words is one phrase.
std::vector<RulePhrase> rule_phrases(std::string_view text, Expect expect);

// The text's words run together, in lower case and without accents: "Règles du jeu" becomes
// "reglesdujeu".
std::string plain_letters(std::string_view text);

}  // namespace merels
