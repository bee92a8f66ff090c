// The reference solver's own numbering of positions, which shares nothing with db/.
#pragma once

#include <array>
#include <cstddef>
#include <vector>

#include "game/board.hpp"

namespace merels {

// Of the images of an arrangement, the smallest stands for all. Its slot is in a table with a
// row for each set of the mover's stones that is its own smallest image, and a column for each way
// to put the other side's stones on the points that are left.
class ReferenceIndex {
 public:
  using Arrangement = std::array<Points, 2>;  // the mover's stones, then the other side's

  ReferenceIndex(const Board& board, int mover_stones, int other_stones);

  [[nodiscard]] std::size_t size() const { return rows_.size() * columns_.size(); }

  // The same for all images of `stones`.
  [[nodiscard]] std::size_t slot(Arrangement stones) const;
  [[nodiscard]] Arrangement stones(std::size_t slot) const;

  // How many arrangements have this slot: up to 16, or 0 if it is not in use.
  [[nodiscard]] int images(std::size_t slot) const;

 private:
  struct MoverSet {
    std::uint32_t row = 0;
    Points symmetries = 0;  // the set of those that give its smallest image
  };

  [[nodiscard]] Points image(int symmetry, Points points) const;

  int first_point_;  // Within the index, points are counted from the board's first.
  std::vector<std::array<Points, most_points>> point_images_;  // by symmetry
  std::vector<MoverSet> mover_sets_;                           // by rank
  std::vector<Points> rows_;
  std::vector<Points> columns_;  // bit i stands for the i-th point that the mover leaves free
};

}  // namespace merels
