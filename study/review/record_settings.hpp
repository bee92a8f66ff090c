// The rules that a record states in lines such as "MayFly = false", as Sanmill's reports do.
#pragma once

#include <optional>
#include <string>

#include "game/records/record.hpp"

namespace merels {

struct StatedRules {
  std::optional<Rules> rules = {};          // nothing if no setting is about the rules
  int line = 0;                             // of the first setting about the rules
  std::optional<RecordError> refusal = {};  // for a rule that no database can have
  std::string warning = {};                 // for a setting that was ignored
};

// A rule that the settings leave out is as in `base`. Draw rules are ignored.
StatedRules stated_rules(const Record& record, const Rules& base);

// Whether this is the name of one of Sanmill's options, which rule_statement() need not read.
bool is_sanmill_setting(const std::string& name);

}  // namespace merels
