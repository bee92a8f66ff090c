#include "db/compact/features.hpp"

#include <algorithm>

namespace merels::compact {
namespace {

// A set of the points of one ring.
using RingPoints = std::uint8_t;

constexpr RingPoints midpoints = side_midpoints & 0xFF;
constexpr RingPoints corners = ~midpoints & 0xFF;

// One side's view of one ring.
struct RingView {
  RingPoints own = 0;
  RingPoints empty = 0;
  RingPoints reach = 0;    // the empty points that a slide along the ring leads to
  RingPoints gaps = 0;     // the points that would complete a mill along it
  RingPoints threats = 0;  // the gaps that a slide along it can fill
  RingPoints mills = 0;    // the middle points of its mills
  std::uint8_t moves = 0;
};

RingView view_of(RingPoints own, RingPoints others) {
  RingView view = {own, static_cast<RingPoints>(~(own | others))};
  const RingPoints after = std::rotl(own, 1);  // the points that follow a stone
  const RingPoints before = std::rotr(own, 1);
  // `ends` are the empty corners that two stones lead up to, clockwise, and `starts` are those that
  // two stones follow. With stones on a7 and d7, g7 is an end. It is a threat if a stone on g4 can
  // slide there, which is to say if g7 is also in `before`.
  const RingPoints ends = after & std::rotl(own, 2) & corners & view.empty;
  const RingPoints starts = before & std::rotr(own, 2) & corners & view.empty;
  view.reach = (after | before) & view.empty;
  view.gaps = ends | starts | (after & before & midpoints & view.empty);
  view.threats = (ends & before) | (starts & after);
  view.mills = own & after & before & midpoints;
  view.moves =
      count_bits<RingPoints>(after & view.empty) + count_bits<RingPoints>(before & view.empty);
  return view;
}

// What a ring gives to one side, with the slides between it and the middle ring.
struct Contribution {
  std::uint8_t moves = 0;
  Patterns patterns;
};

// For the middle ring itself, `middle` is empty.
Contribution contribution(RingView ring, RingView middle) {
  const RingPoints crossings = ((ring.own & middle.empty) | (middle.own & ring.empty)) & midpoints;
  const std::uint8_t moves = ring.moves + count_bits(crossings);
  // These are the gaps on either ring that a stone on the other can fill by sliding along a spoke.
  const RingPoints across = ((ring.gaps & middle.own) | (middle.gaps & ring.own)) & midpoints;
  return {moves < 7 ? moves : std::uint8_t{7},
          {static_cast<RingPoints>(ring.threats | across), ring.gaps, ring.mills}};
}

constexpr int low_number(Contribution attacking, Contribution defending) {
  return 125 * defending.moves + low_digits(attacking.patterns, defending.patterns);
}
constexpr int high_number(Contribution attacking, Contribution defending) {
  return 125 * attacking.moves + high_digits(attacking.patterns, defending.patterns);
}

// Only the odd bits of a ring are on spokes, so a byte has room for two sets of spokes. With a to d
// for the first set and w to z for the second, its bits from 0 to 7 are w a x b y c z d.
constexpr RingPoints interleaved(RingPoints first, RingPoints second) {
  return (first & midpoints) | (second & midpoints) >> 1;
}

// A spoke has a pair in either of two ways, which are the two sets of interleaved():
//
//                   outer and middle point    inner point
//     first set     a stone and a gap         a stone
//     second set    two stones                a gap
//
// This function gives the left column for the outer ring and the right one for the inner ring, so
// one AND tests both ways on all spokes. The gap of a threat must be within reach of a slide.
template <Ring which>
Patterns spoke_sets(RingView ring, RingView middle) {
  if (which == inner_ring) {
    return {interleaved(ring.own, ring.reach), interleaved(ring.own, ring.empty),
            interleaved(ring.own, 0)};
  }
  const RingPoints two = ring.own & middle.own;
  return {interleaved((ring.reach & middle.own) | (ring.own & middle.reach), two),
          interleaved((ring.empty & middle.own) | (ring.own & middle.empty), two),
          interleaved(two, 0)};
}

// The middle ring's own features are added to the outer ring's.
template <Ring which>
RingFeatures ring_features(OrbitId middle, MaterialId material, ImageList images) {
  const Rings& rings = Rings::get();
  std::array<PatchLine<RingPoints>, 2> stones = {};
  for (std::size_t i = 0; i < images.size(); ++i) {
    const Stones ring = rings.state(material, images[i]);
    for (const Role role : {attacker, defender}) stones[role][i] = ring[role];
  }
  const Stones centre = rings.state(image_count * middle);
  const std::array middles = {view_of(centre[attacker], centre[defender]),
                              view_of(centre[defender], centre[attacker])};
  std::array<Contribution, 2> extra = {};
  if (which == outer_ring) extra = {contribution(middles[0], {}), contribution(middles[1], {})};

  RingFeatures features;
  for (int i = 0; i < patch_side; ++i) {
    const auto of = [&](Role role) {
      const RingView ring = view_of(stones[role][i], stones[opponent(role)][i]);
      const Patterns sets = spoke_sets<which>(ring, middles[role]);
      features.spokes[role].threats[i] = sets.threats;
      features.spokes[role].pairs[i] = sets.pairs;
      features.spokes[role].mills[i] = sets.mills;
      return contribution(ring, middles[role]);
    };
    const Contribution attacking = of(attacker);
    const Contribution defending = of(defender);
    features.own.low[i] = low_number(attacking, defending) + low_number(extra[0], extra[1]);
    features.own.high[i] = high_number(attacking, defending) + high_number(extra[0], extra[1]);
  }
  return features;
}

}  // namespace

[[gnu::flatten, gnu::noinline]] PatchFeatures::PatchFeatures(const Patch& patch)
    : rows_(
          ring_features<outer_ring>(patch.matrix.middle, patch.matrix.outer_material, patch.rows)),
      columns_(ring_features<inner_ring>(patch.matrix.middle, patch.matrix.inner_material,
                                         patch.columns)) {}

}  // namespace merels::compact
