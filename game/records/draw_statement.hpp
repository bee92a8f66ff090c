// What one tag, setting, title or comment says about no-progress limits and repetition.
#pragma once

#include <optional>

#include "game/records/record.hpp"

namespace merels {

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

// A tag without a name is a line of text.
DrawStatement draw_statement(const Tag& tag);

}  // namespace merels
