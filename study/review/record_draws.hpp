// The draw rules that a record states, or that its ending shows.
#pragma once

#include <optional>
#include <string>

#include "game/draw_rules.hpp"
#include "game/records/record.hpp"

namespace merels {

struct StatedDraws {
  DrawRules rules = {};
  bool states_limit = false;  // even if that is 0, for none
  bool states_ending_limit = false;
  std::optional<RecordError> refusal = {};

  // Why tables for these rules cannot value the game, if their own limit is shorter. Else empty.
  [[nodiscard]] std::string conflict_with(const Rules& tables) const;
};

// `game` is the record's main line. A limit that is given outranks the record's.
StatedDraws stated_draws(const Record& record, History game, std::optional<int> limit,
                         std::optional<int> ending_limit);

}  // namespace merels
