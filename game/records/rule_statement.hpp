// What one tag, setting, title or comment says about the rules.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "game/records/draw_statement.hpp"
#include "game/records/record.hpp"
#include "game/records/rule_phrases.hpp"

namespace merels {

// The tag in which Merels writes the rules of a record. It outranks whatever else the record says.
inline constexpr const char* own_rules_tag = "MerelsRules";

struct RuleStatement {
  std::vector<RulePhrase> phrases = {};  // none is `other` or `filler`
  bool in_passing = false;               // they stand among other words, as in a title
  bool unknown = false;                  // it is about the rules, but is not understood

  [[nodiscard]] bool says_nothing() const { return phrases.empty() && !unknown; }
};

// Reads a tag or a setting. One without a name is a line of text, which may be "Name: value".
RuleStatement rule_statement(const Tag& tag);

inline bool mentions_rules(std::string_view line) {
  const Tag tag = {.value = std::string(line)};
  return !rule_statement(tag).says_nothing() || !draw_statement(tag).says_nothing();
}

}  // namespace merels
