#include "solver/moves/band_moves.hpp"

#include <algorithm>

namespace merels {
namespace {

constexpr Points whole_ring = 0xFF;

// The images in which the point that is at `place` in image 0 lies on one of `places`.
ImageSet images_with_point(Point place, Points places) {
  ImageSet images = 0;
  for (const Symmetry image : all_symmetries) {
    if (contains(places, map_point(image, place))) images |= 1 << image;
  }
  return images;
}

// Lists the moves of one orbit by making them in its image 0. The other images follow by symmetry.
class OrbitLister {
 public:
  OrbitLister(const Rules& rules, MaterialId material, Role role, int orbit)
      : spokes_(rules.board().spokes() & whole_ring),
        role_(role),
        orbit_(static_cast<std::uint8_t>(orbit)),
        ring_(Rings::get().state(material, image_count * orbit)),
        own_(ring_[role]),
        empty_(whole_ring & ~(ring_[attacker] | ring_[defender])),
        may_fly_(rules.has_flying() && count(own_) <= fewest_stones) {}

  void list(MaterialMoves& moves) const {
    for (const Point to : Each(empty_)) {
      const Points after = own_ | only(to);
      add_on_ring(moves.placements, move_leaving(after), after, to);
      add_along_spoke(moves.slides_from_middle, after, to, ring_mills_through(after, to));
    }
    for (const Point from : Each(own_)) {
      const Points rest = own_ ^ only(from);
      add_on_ring(moves.takes, move_leaving(rest), own_, from);
      add_along_spoke(moves.slides_to_middle, rest, from, 0);
      for (const Point to : Each(empty_)) {
        const Points after = rest | only(to);
        if (may_fly_) add_on_ring(moves.flights, move_leaving(after), after, to);
        if (contains(ring_neighbours(only(from)), to))
          add_on_ring(moves.slides, move_leaving(after), after, to);
      }
      if (may_fly_) add_beside_middle(moves.flights_to_middle, rest);
    }
    add_beside_middle(moves.unchanged, own_);
  }

 private:
  // Builds the band move that leaves the role with the stones `after` on this ring. It applies only
  // to `images`.
  [[nodiscard]] BandMove move_leaving(Points after, ImageSet images = all_images) const {
    Stones ring = ring_;
    ring[role_] = after;
    const Image image = Rings::get().image(ring);
    return {orbit_, Rings::get().orbit(orbit_of(image)).rank,
            shuffle_number(images, symmetry_of(image))};
  }

  // Adds a move whose stone lands, or is taken, at `place` on this ring. `stones` include that one.
  void add_on_ring(MoveBatches& batches, BandMove move, Points stones, Point place) const {
    add(batches, move, ring_mills_through(stones, place), spoke_if_present({place, true}));
  }

  // Adds a slide between `place` and the middle ring, once for each spoke. Only two images have
  // `place` on any one spoke. The stone leaves a gap on the spoke, so it closes no mill there.
  void add_along_spoke(ByPlace<MoveBatches>& batches, Points after, Point place,
                       int ring_mills) const {
    for (const Point spoke : Each(spokes_)) {
      const ImageSet images = images_with_point(place, only(spoke));
      if (images != 0) add(batches[spoke], move_leaving(after, images), ring_mills, std::nullopt);
    }
  }

  // Adds this ring's part of a move whose stone lands, or is taken, on the middle ring, once for
  // each place there. A mill along the spoke is possible in the images that have a stone on that
  // spoke.
  void add_beside_middle(ByPlace<MoveBatches>& batches, Points after) const {
    BandMove move = move_leaving(after);
    for (const Point place : Each(whole_ring)) {
      move.spoke_images = 0;
      for (const Point own : Each(after)) move.spoke_images |= images_with_point(own, only(place));
      add(batches[place], move, 0,
          move.spoke_images != 0 ? spoke_if_present({place, false}) : std::nullopt);
    }
  }

  [[nodiscard]] std::optional<Spoke> spoke_if_present(Spoke spoke) const {
    return contains(spokes_, spoke.place) ? std::optional(spoke) : std::nullopt;
  }

  static void add(MoveBatches& batches, BandMove move, int ring_mills, std::optional<Spoke> spoke) {
    auto batch = std::find_if(batches.begin(), batches.end(), [&](const MoveBatch& other) {
      return other.ring_mills == ring_mills && other.spoke == spoke;
    });
    if (batch == batches.end()) batch = batches.insert(batch, {ring_mills, spoke});
    batch->moves.push_back(move);
  }

  Points spokes_;
  Role role_;
  std::uint8_t orbit_;
  Stones ring_;
  Points own_;
  Points empty_;
  bool may_fly_;
};

// Builds one mask for BandTables::stones_on(). Bit `inner` of byte `outer` in each tile says
// whether that inner image has a stone where the spoke lies in that outer image.
std::vector<std::uint8_t> band_of_stones(Spoke spoke, MaterialId material, Role role) {
  const int orbits = Rings::get().material(material).orbits;
  std::vector<std::uint8_t> band(band_size(orbits));
  for (int tile = 0; tile < padded(orbits); ++tile) {
    for (const Symmetry inner : all_symmetries) {
      const Points stones =
          Rings::get().state(material, image_count * std::min(tile, orbits - 1) + inner)[role];
      for (const Symmetry outer : all_symmetries) {
        band[tile_size * tile + outer] |= (stones >> spoke.place_in(outer) & 1) << inner;
      }
    }
  }
  return band;
}

}  // namespace

BandTables::BandTables(const Rules& rules) : materials_(Rings::material_count) {
  for (const MaterialId material : NumbersBelow<MaterialId>(Rings::material_count)) {
    for (const Role role : {attacker, defender}) {
      RoleTables& tables = materials_[material][role];
      for (int orbit = 0; orbit < Rings::get().material(material).orbits; ++orbit) {
        OrbitLister(rules, material, role, orbit).list(tables.moves);
      }
      for (const Point place : Each(rules.board().spokes() & whole_ring)) {
        tables.stones_on[0][place] = band_of_stones({place, false}, material, role);
        tables.stones_on[1][place] = band_of_stones({place, true}, material, role);
      }
    }
  }
  for (const Point place : Each(whole_ring)) {
    for (Points places = 0; places <= whole_ring; ++places) {
      images_with_point_[place][places] = images_with_point(place, places);
    }
  }
}

}  // namespace merels
