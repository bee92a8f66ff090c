// The analysis that `probe` gives of one position: its value, its moves and a line of best play.
#pragma once

#include <optional>
#include <vector>

#include "db/play/best_line.hpp"

namespace merels {

struct Analysis {
  Position position = {};
  Value value = {};
  std::vector<RankedMove> moves = {};
  std::optional<int> limit = {};  // a no-progress limit that the tables do not include
  std::optional<Line> line = {};
  int plies_before = 0;  // counted from White's first move; it numbers the moves of the line
};

}  // namespace merels
