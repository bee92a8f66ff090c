// Tables of the moves on one ring, listed orbit by orbit, and the masks that find mills along
// spokes.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "game/rules.hpp"
#include "solver/simd/kernels.hpp"

namespace merels {

// The spoke through the stone that lands or is taken. If the stone is on the middle ring, this is
// the same spoke in every row. If it is on the rows' ring, the spoke differs from image to image:
// place 1 (the top) in image 0 is place 3 (the right) in image 1.
struct Spoke {
  Point place = {};
  bool moves_with_image = false;  // if so, `place` is that of image 0

  bool operator==(const Spoke&) const = default;

  [[nodiscard]] Point place_in(Symmetry image) const {
    return moves_with_image ? map_point(image, place) : place;
  }
};

// Moves that close the same number of mills along the rows' ring, and may close one along the same
// spoke. They share a spoke filter, so one call of the pull kernel makes them all.
struct MoveBatch {
  int ring_mills = 0;               // mills along the rows' ring
  std::optional<Spoke> spoke = {};  // one more mill, in the cells where this spoke is full
  std::vector<BandMove> moves = {};
};

using MoveBatches = std::vector<MoveBatch>;

template <class T>
using ByPlace = std::array<T, ring_size>;

// What one side can do on a ring of one material. The mills that count are those through the stone
// that lands or, in `takes`, through the stone that is taken.
struct MaterialMoves {
  MoveBatches slides;
  MoveBatches flights;
  MoveBatches placements;
  MoveBatches takes;
  ByPlace<MoveBatches> slides_from_middle;  // by the place of the spoke

  // What happens on this ring when a stone lands on, or is taken from, a place of the middle ring.
  ByPlace<MoveBatches> unchanged;          // the stone does not come from this ring
  ByPlace<MoveBatches> slides_to_middle;   // it comes from this ring along the spoke
  ByPlace<MoveBatches> flights_to_middle;  // it flies from anywhere on this ring
};

// The moves and masks for every material and both roles, under one set of rules.
class BandTables {
 public:
  explicit BandTables(const Rules& rules);

  [[nodiscard]] const MaterialMoves& moves(MaterialId material, Role role) const {
    return materials_[material][role].moves;
  }

  // A band of bits, set where the columns' ring, of this material, has a stone of `role` on the
  // spoke. This is SpokeFilter::column_stones.
  [[nodiscard]] const std::uint8_t* stones_on(Spoke spoke, MaterialId material, Role role) const {
    return materials_[material][role].stones_on[spoke.moves_with_image ? 1 : 0][spoke.place].data();
  }

  // The images of the rows in which the spoke is at one of `places`. This is SpokeFilter::middle.
  [[nodiscard]] ImageSet images_with(Spoke spoke, Points places) const {
    if (spoke.moves_with_image) return images_with_point_[spoke.place][places];
    return contains(places, spoke.place) ? all_images : 0;
  }

 private:
  struct RoleTables {
    MaterialMoves moves;
    std::array<ByPlace<std::vector<std::uint8_t>>, 2> stones_on;  // by Spoke::moves_with_image
  };

  std::vector<std::array<RoleTables, 2>> materials_;
  ByPlace<std::array<ImageSet, 256>> images_with_point_ = {};
};

}  // namespace merels
