// The rules that a record names, gathered from its tags, settings, titles and opening comment.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "game/records/record.hpp"

namespace merels {

struct RecordedRules {
  std::optional<Rules> rules = {};  // without a limit; nothing if none are named, or at a refusal
  std::optional<int> draw_after = {};
  std::optional<int> ending_draw_after = {};
  std::string source = {};  // with its verb, such as "its Variant tag, 'Lasker Morris', means"
  int line = 0;             // of the source
  bool in_passing = false;  // a title or comment mentions them among other words
  bool settles_double_mill = false;  // "Nine Men's Morris" alone does not
  bool settles_flying = false;       // nor does "Lasker Morris" alone
  bool custom = false;               // the refusal is only that the rules were not recorded
  std::optional<RecordError> refusal = {};
  std::vector<std::string> warnings = {};
};

// A rule that the record leaves out is as in the game that it names, or else as in the standard
// one.
RecordedRules recorded_rules(const Record& record);

// The warning for a record that is valued under `used`. It is empty if the record names no others.
std::string overruled_warning(const RecordedRules& named, const Rules& used);

// Whether the rules are the same game but for their no-progress limits.
bool fits(Rules rules, Rules named);

}  // namespace merels
