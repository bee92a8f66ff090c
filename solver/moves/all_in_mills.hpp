#pragma once

#include <array>

#include <vector>

#include "db/index/index.hpp"
#include "game/rules.hpp"
#include "solver/planes/tiles.hpp"

namespace merels {

// A side is *locked* when all its stones stand in mills, which changes what may be taken.
// There are few ways to be locked, so they are simply listed.
class AllInMills {
 public:
  explicit AllInMills(const Rules& rules);

  // Whether `role` is locked anywhere in the matrix. If so, sets just the other cells of `bits`.
  [[nodiscard]] bool mark_others(const Matrix& matrix, Role role, Tiles bits) const;

 private:
  std::array<std::vector<Points>, 256> by_middle_ring_;
  // For each material and role, the images by that role's stones.
  std::vector<std::array<std::array<std::vector<Image>, 256>, 2>> images_;
};

}  // namespace merels
