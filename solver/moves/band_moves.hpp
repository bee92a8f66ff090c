// The moves of one ring, listed orbit by orbit, and the masks that find mills along spokes.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "game/rules.hpp"
#include "solver/simd/kernels.hpp"

namespace merels {

// Where a stone lands or is taken. On the rows' ring, that is a different place in each image.
struct Spot {
  Point place = {};
  bool moves_with_image = false;  // if so, `place` is that of image 0

  bool operator==(const Spot&) const = default;

  [[nodiscard]] Point place_in(Symmetry image) const {
    return moves_with_image ? map_point(image, place) : place;
  }
};

// Moves that close the same mills, as far as the rows' ring can tell.
struct Run {
  int ring_mills = 0;
  std::optional<Spot> spoke = {};  // one more mill where all three rings have the mover's stone
  std::vector<BandMove> moves = {};
};

using Runs = std::vector<Run>;

template <class T>
using ByPlace = std::array<T, ring_size>;

// What one side can do to the rings of one material. The mills are those through the stone that
// lands or, in `takes`, through the stone that is taken.
struct MaterialMoves {
  Runs slides;
  Runs flights;
  Runs placements;
  Runs takes;
  ByPlace<Runs> arrivals;  // along the spoke at this place

  // These go with a stone that lands on, or is taken from, this place of the middle ring.
  ByPlace<Runs> waits;       // nothing changes here
  ByPlace<Runs> departures;  // it comes along the spoke
  ByPlace<Runs> take_offs;   // it flies from anywhere on this ring
};

class BandTables {
 public:
  explicit BandTables(const Rules& rules);

  [[nodiscard]] const MaterialMoves& moves(MaterialId material, Role role) const {
    return materials_[material][role].moves;
  }

  // A band of bits: where the inner ring, of this material, has a stone of `role` on the spot.
  [[nodiscard]] const std::uint8_t* stones_on(Spot spot, MaterialId material, Role role) const {
    return materials_[material][role].stones_on[spot.moves_with_image ? 1 : 0][spot.place].data();
  }

  // The images in which the spot is one of `places`.
  [[nodiscard]] ImageSet images_with(Spot spot, Points places) const {
    if (spot.moves_with_image) return images_with_point_[spot.place][places];
    return contains(places, spot.place) ? all_images : 0;
  }

 private:
  struct Side {
    MaterialMoves moves;
    std::array<ByPlace<std::vector<std::uint8_t>>, 2> stones_on;
  };

  std::vector<std::array<Side, 2>> materials_;
  ByPlace<std::array<ImageSet, 256>> images_with_point_ = {};
};

}  // namespace merels
