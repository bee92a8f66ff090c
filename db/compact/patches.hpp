// A compact table cuts each matrix into *patches*, which are coded one by one. Repeated rows and
// columns are left out, and what remains is cut evenly, so that no side is longer than 48:
//
//            100 columns
//           33    33    34
//         +-----+-----+-----+
//      30 |  0  |  1  |  2  |
//         +-----+-----+-----+     60 rows
//      30 |  3  |  4  |  5  |
//         +-----+-----+-----+
#pragma once

#include <span>
#include <utility>
#include <vector>

#include "db/index/index.hpp"

namespace merels::compact {

// Larger patches compress better, but the time to decode one grows with its area. A side of 32
// would take about a tenth more space, and one of 64 would save only about 2%.
inline constexpr int patch_side = 48;

using ImageList = std::span<const std::uint16_t>;

struct Patch {
  MatrixId matrix_number = {};
  Matrix matrix = {};
  ImageList rows = {};
  ImageList columns = {};
};

// A cell, given by its patch and by its row and column within that patch.
struct PatchCell {
  std::uint32_t patch = 0;
  int row = 0;
  int column = 0;
};

// Numbers the patches of all the matrices of an Index.
class Patches {
 public:
  Patches(const Board& board, int attackers, int defenders);

  [[nodiscard]] const Index& index() const { return index_; }
  [[nodiscard]] std::uint32_t size() const { return firsts_.back(); }
  [[nodiscard]] Patch operator[](std::uint32_t number) const;

  // The first patch of a matrix, and the one after its last.
  [[nodiscard]] std::pair<std::uint32_t, std::uint32_t> of_matrix(MatrixId matrix) const {
    return {firsts_[matrix], firsts_[matrix + 1]};
  }

  // A canonical cell that shows an image of `stones`.
  [[nodiscard]] PatchCell cell_of(Stones stones) const;

 private:
  Index index_;
  std::vector<std::uint32_t> firsts_;  // the first patch of each matrix, and then the count
};

}  // namespace merels::compact
