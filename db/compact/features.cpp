#include "db/compact/features.hpp"

#include <algorithm>

namespace merels::compact {
namespace {

constexpr Points whole_ring = 0xFF;
constexpr Points midpoints = side_midpoints & whole_ring;
constexpr Points corners = whole_ring & ~midpoints;

// Bit counts by table, since baseline x86-64 has no instruction for them.
constexpr std::array<std::uint8_t, 256> counts = [] {
  std::array<std::uint8_t, 256> table = {};
  for (Points set = 0; set < table.size(); ++set)
    table[set] = static_cast<std::uint8_t>(count(set));
  return table;
}();

// One side's view of one ring.
struct RingView {
  Points own = 0;
  Points empty = 0;
  Points reach = 0;  // the empty points that a slide along the ring leads to
  Points gaps = 0;   // the points that would complete a mill along it
  bool threat = false;
  int moves = 0;
};

RingView view_of(Stones ring, Role role) {
  const Points own = ring[role];
  const Points empty = whole_ring & ~(ring[attacker] | ring[defender]);
  const Points after = clockwise(own);  // the points that follow a stone
  const Points before = anticlockwise(own);
  // `ends` are the empty corners that two stones lead up to, clockwise, and `starts` are those that
  // two stones follow. With stones on a7 and d7, g7 is an end. It is a threat if a stone on g4 can
  // slide there, which is to say if g7 is also in `before`.
  const Points ends = after & clockwise(after) & corners & empty;
  const Points starts = before & anticlockwise(before) & corners & empty;
  return {own,
          empty,
          (after | before) & empty,
          ends | starts | (after & before & midpoints & empty),
          ((ends & before) | (starts & after)) != 0,
          counts[after & empty] + counts[before & empty]};
}

// A ring's contribution, including the slides between it and the middle ring. For the middle ring
// itself, `middle` is empty.
Features features_of(const RingView& ring, const RingView& middle, Role role) {
  const int crossings = counts[((ring.own & middle.empty) | (middle.own & ring.empty)) & midpoints];
  // These are the gaps on either ring that a stone on the other can fill by sliding along a spoke.
  const Points spoke_threats = ((ring.gaps & middle.own) | (middle.gaps & ring.own)) & midpoints;
  return std::min(ring.moves + crossings, 7) * PatchFeatures::move[role] +
         (ring.threat || spoke_threats != 0 ? PatchFeatures::threat[role] : 0) +
         (ring.gaps != 0 ? PatchFeatures::pair[role] : 0) +
         (ring_mill_centres(ring.own) != 0 ? PatchFeatures::mill[role] : 0);
}

// Only the odd bits of a ring are on spokes, so a byte has room for two sets of spokes. With a to d
// for the first set and w to z for the second, its bits from 0 to 7 are w a x b y c z d.
Points interleaved(Points first, Points second) {
  return (first & midpoints) | (second & midpoints) >> 1;
}

// A spoke has a pair in either of two ways, which are the two sets of interleaved():
//
//                   outer and middle point    inner point
//     first set     a stone and a gap         a stone
//     second set    two stones                a gap
//
// This function gives the left column for a row of the matrix, and inner_spokes() gives the right
// one for a column, so one AND tests both ways on all spokes. The lowest byte is for threats, whose
// gap must be within reach of a slide. The next is for pairs, and the third for mills.
std::uint64_t outer_spokes(const RingView& ring, const RingView& middle) {
  const Points two = ring.own & middle.own;
  return interleaved((ring.reach & middle.own) | (ring.own & middle.reach), two) |
         interleaved((ring.empty & middle.own) | (ring.own & middle.empty), two) << 8 |
         interleaved(two, 0) << 16;
}

std::uint64_t inner_spokes(const RingView& ring) {
  return interleaved(ring.own, ring.reach) | interleaved(ring.own, ring.empty) << 8 |
         interleaved(ring.own, 0) << 16;
}

}  // namespace

PatchFeatures::PatchFeatures(const Patch& patch) {
  const Rings& rings = Rings::get();
  for (const Role role : {attacker, defender}) {
    const RingView middle = view_of(rings.state(image_count * patch.matrix.middle), role);
    const Features of_middle = features_of(middle, {}, role);
    for (std::size_t i = 0; i < patch.rows.size(); ++i) {
      const RingView ring = view_of(rings.state(patch.matrix.outer_material, patch.rows[i]), role);
      rows_[i].features += of_middle + features_of(ring, middle, role);
      rows_[i].spokes |= outer_spokes(ring, middle) << 24 * role;
    }
    for (std::size_t i = 0; i < patch.columns.size(); ++i) {
      const RingView ring =
          view_of(rings.state(patch.matrix.inner_material, patch.columns[i]), role);
      columns_[i].features += features_of(ring, middle, role);
      columns_[i].spokes |= inner_spokes(ring) << 24 * role;
    }
  }
}

}  // namespace merels::compact
