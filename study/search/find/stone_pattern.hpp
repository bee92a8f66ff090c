// Stones and gaps that some image of a position must have.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "db/index/symmetry.hpp"
#include "study/search/slot_set.hpp"

namespace merels {

struct StonePattern {
  Points mover = 0;
  Points other = 0;
  Points empty = 0;

  [[nodiscard]] Points points() const { return mover | other | empty; }

  // The first image of the position that has the pattern as it is written, if one does.
  [[nodiscard]] std::optional<Position> image_with_pattern(const Board& board,
                                                           const Position& position) const;
};

// Tests whole rows of a matrix against a pattern, without reading any table.
//
// A position has the pattern in some image if one of the pattern's own images *fits* its centre and
// all three of its rings. A row fixes the outer and the middle ring, which leaves few images that
// can fit. The columns that each of them fits are known beforehand, so the row's matches are their
// union.
class PatternFilter {
 public:
  // `mover` is the role that the side to move has in the index.
  PatternFilter(const Board& board, const StonePattern& pattern, Role mover);

  void apply(const Index& index, SlotSet& slots) const;

 private:
  using ImageSet = std::uint16_t;  // bit s stands for the pattern's image under symmetry s
  using ColumnSet = std::array<std::uint8_t, Rings::widest_material>;

  std::array<bool, all_centres.size()> fitting_centres_ = {};
  // For each ring, and each of its states by their numbers over all orbits, the images that fit.
  std::array<std::vector<ImageSet>, 3> fitting_;
  // For each material of the inner ring, and each image of the pattern, the columns that it fits.
  std::vector<std::array<ColumnSet, most_symmetries>> columns_;
};

}  // namespace merels
