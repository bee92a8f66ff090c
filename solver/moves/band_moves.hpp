// Tables of the moves on one ring, listed orbit by orbit, and the masks that find mills along
// spokes.
//
// The mills that count in a move are those through its *counted point*. Going forwards, that is
// where the stone lands. Going backwards, as when a stone is taken or a move is taken back, it is
// where the stone stood. Either way, they are counted while the stone is on that point.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "game/rules.hpp"
#include "solver/simd/kernels.hpp"

namespace merels {

enum Direction : std::uint8_t { forwards, backwards };

// The middle ring and the centre are the *core*, which is the same in all cells of a matrix. Its
// places are those of the ring, and then the centre.
inline constexpr Point core_centre{ring_size};
inline constexpr int core_size = ring_size + 1;

// The spoke through the counted point. If that is on the middle ring, this is the same spoke in
// every row. If it is on the rows' ring, the spoke differs from image to image: place 1 (the top)
// in image 0 is place 3 (the right) in image 1.
struct Spoke {
  Point place = {};
  bool moves_with_image = false;  // if so, `place` is that of image 0

  bool operator==(const Spoke&) const = default;

  [[nodiscard]] Point place_in(Symmetry image) const {
    return moves_with_image ? map_point(image, place) : place;
  }
};

// Which moves count, by the number of mills through the counted point. Bit n of the set stands for
// n mills, so 0b11100 is two to four. A MillTable and the middle ring each give at most two.
enum MillCounts : std::uint8_t {
  no_mill = 0b00001,
  one_mill = 0b00010,
  several_mills = 0b11100,
  some_mill = 0b11110,
  mill_or_not = 0b11111,
};

// The spoke has a point on the columns' ring, and a third that is not the counted point either.
// Only these two make the cells of a matrix differ in a move's mills, so there are four *cases*,
// with a bit for each in a set. These are the cases in which a stone that lands on d6 has the
// wanted mills, if d5 is on the columns' ring:
//
//     held                          both   d7   d5   neither
//     no_mill                         0     1    1      1
//     one_mill, with a stone on d4    0     0    1      0
//     some_mill, the same             1     0    1      0
using Cases = unsigned;
inline constexpr Cases all_cases = 0b1111;
inline constexpr Cases column_held = 0b1010;
inline constexpr Cases third_held = 0b1100;

// What a condition asks to stand on a point.
enum class Demand : std::uint8_t { gap, stone, either };

// The mills of a move, apart from those along the middle ring.
struct MillTable {
  // The cases in which these mills and so many `further` ones make a wanted number.
  [[nodiscard]] Cases wanted(MillCounts mills, int further, bool centre_held) const {
    return cases[centre_held ? 1 : 0] >> 4 * (mills >> further & 7) & all_cases;
  }

  // Without and with the centre: a hexadecimal digit of Cases for each set of the numbers 0, 1
  // and 2.
  std::array<std::uint32_t, 2> cases = {};
  Spoke spoke = {};  // if the cases differ
  // If the centre is the counted point, each of these places of image 0 gives one more mill where
  // the middle ring has a stone at it too.
  Points partners = 0;

  bool operator==(const MillTable&) const = default;
};

// Moves that close the same mills. They share a filter, so one call of the pull kernel makes them
// all.
struct MoveBatch {
  MillTable mills = {};
  std::vector<BandMove> moves = {};
};

using MoveBatches = std::vector<MoveBatch>;

// What one side can do on a ring of one material, in one direction.
struct MaterialMoves {
  // Moves whose counted point is on this ring.
  MoveBatches single;   // with no other point on this ring, such as placements
  MoveBatches slides;   // within the ring
  MoveBatches flights;  // within the ring
  std::array<MoveBatches, core_size> core_slides;  // by the place of their other point

  // What happens on this ring in a move whose counted point is in the core.
  struct Beside {
    MoveBatches unchanged;  // the move has no point on this ring
    MoveBatches slides;     // its other point is on this ring, and linked to the counted one
    MoveBatches flights;    // its other point is anywhere on this ring
  };
  std::array<Beside, core_size> beside;  // by the place of the counted point
};

// The moves and masks for the outer and the inner ring, every material and both roles, under one
// set of rules.
class BandTables {
 public:
  explicit BandTables(const Rules& rules);

  [[nodiscard]] const MaterialMoves& moves(Ring ring, MaterialId material, Role role,
                                           Direction direction) const {
    const bool second = ring == inner_ring && moves_.size() > 1;
    return moves_[second ? 1 : 0][material][role][direction];
  }

  // A band of bits, set where the columns' ring, of this material, has what is asked of `role` on
  // the spoke. This is for SpokeFilter::columns.
  [[nodiscard]] const std::uint8_t* columns_with(Spoke spoke, MaterialId material, Role role,
                                                 Demand asked) const {
    if (asked == Demand::either) return all_columns();
    return masks_[material][role][spoke.moves_with_image ? 1 : 0][spoke.place]
                 [asked == Demand::stone ? 1 : 0]
                     .data();
  }
  [[nodiscard]] const std::uint8_t* all_columns() const { return all_columns_.data(); }

  // The images of the rows in which the spoke is at one of `places`.
  [[nodiscard]] ImageSet images_with(Spoke spoke, Points places) const {
    if (spoke.moves_with_image) return images_with_point_[spoke.place][places & whole_ring];
    return contains(places, spoke.place) ? all_images : 0;
  }

 private:
  template <class T>
  using Two = std::array<T, 2>;
  template <class T>
  using ByPlace = std::array<T, ring_size>;

  // By ring, material, role and direction. If the index exchanges the rings, they share one table.
  std::vector<std::vector<Two<Two<MaterialMoves>>>> moves_;
  // By material, role, Spoke::moves_with_image, place, and whether the stone is there.
  std::vector<Two<Two<ByPlace<Two<std::vector<std::uint8_t>>>>>> masks_;
  std::vector<std::uint8_t> all_columns_;
  ByPlace<std::array<ImageSet, 256>> images_with_point_ = {};
};

}  // namespace merels
