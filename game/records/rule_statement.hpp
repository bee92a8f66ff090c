// What one tag, setting, title or comment says about the rules.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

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

// What is said about no-progress limits and repetition.
struct DrawStatement {
  std::optional<int> limit = {};          // in plies; 0 for none
  std::optional<int> endgame_limit = {};  // Sanmill's, for a side with three stones
  std::optional<int> moves = {};          // a limit in "moves", which may be plies or pairs of them
  std::optional<bool> repetition = {};
  bool from_sanmill = false;  // it uses the names of Sanmill's settings
  bool unknown = false;       // it is one of those settings, with a value that makes no sense

  [[nodiscard]] bool says_nothing() const {
    return !limit && !endgame_limit && !moves && !repetition && !unknown;
  }
};

// These read a tag or a setting. One without a name is a line of text, which may be "Name: value".
RuleStatement rule_statement(const Tag& tag);
DrawStatement draw_statement(const Tag& tag);

// Whether either finds something in the line.
bool mentions_rules(std::string_view line);

}  // namespace merels
