// The rules that a certificate can state.
#pragma once

#include "game/rules.hpp"

namespace merels {

// The standard rules, with those switches of `rules` that a certificate can state. A loop that asks
// the result runs faster, since the compiler then knows the board and all other switches.
constexpr Rules as_stated(const Rules& rules) {
  return {.stones = {rules.stones[white], rules.stones[white]},
          .flying = rules.flying,
          .double_mill_takes_two = rules.double_mill_takes_two,
          .capture_optional = rules.capture_optional};
}

}  // namespace merels
