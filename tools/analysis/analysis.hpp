// The analysis that `probe` gives of one position: its value, its moves and a line of best play.
#pragma once

#include <cstddef>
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

// For each move, the index of the first move whose result is a mirror image of its own, which may
// be the move itself. Here a mirror image is an image under any of the board's symmetries.
std::vector<std::size_t> first_mirror_images(const Analysis& analysis);

}  // namespace merels
