// Finds the cells in which all of a side's stones stand in mills, which changes what may be taken.
#pragma once

#include <array>
#include <vector>

#include "db/index/index.hpp"
#include "game/rules.hpp"
#include "solver/planes/tiles.hpp"

namespace merels {

// Such a side's stones are a union of mills. There are few of those, so they are simply listed.
class AllInMills {
 public:
  explicit AllInMills(const Rules& rules);

  // Returns whether the matrix has a cell in which all of `role`'s stones stand in mills. If it
  // has, this clears the bits of those cells, and sets the bits of the *loose* cells, in which some
  // stone stands outside a mill.
  [[nodiscard]] bool mark_loose_cells(const Matrix& matrix, Role role, Tiles bits) const;

 private:
  // The unions of mills, by their stones on the middle ring and the centre.
  std::array<std::vector<Points>, 512> by_core_;
  // For each material, role and set of that role's stones on a ring, the images with those stones.
  std::vector<std::array<std::array<std::vector<Image>, 256>, 2>> images_;
};

}  // namespace merels
