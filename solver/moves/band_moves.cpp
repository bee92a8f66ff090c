#include "solver/moves/band_moves.hpp"

#include <algorithm>

namespace merels {
namespace {

constexpr Points whole_ring = 0xFF;

ImageSet images_with_point(Point place, Points places) {
  ImageSet images = 0;
  for (const Symmetry image : all_symmetries) {
    if (contains(places, map_point(image, place))) images |= 1 << image;
  }
  return images;
}

// Lists the moves of one orbit, by making them in its first state.
class OrbitLister {
 public:
  OrbitLister(const Rules& rules, MaterialId material, Role role, int orbit)
      : spokes_(rules.board().spokes() & whole_ring),
        role_(role),
        orbit_(static_cast<std::uint8_t>(orbit)),
        ring_(Rings::get().state(material, image_count * orbit)),
        own_(ring_[role]),
        empty_(whole_ring & ~(ring_[attacker] | ring_[defender])),
        may_fly_(rules.flying && count(own_) <= fewest_stones) {}

  void list(MaterialMoves& moves) const {
    for (const Point to : Each(empty_)) {
      const Points after = own_ | only(to);
      add_on_ring(moves.placements, move_to(after), after, to);
      add_along_spoke(moves.arrivals, after, to, ring_mills_through(after, to));
    }
    for (const Point from : Each(own_)) {
      const Points rest = own_ ^ only(from);
      add_on_ring(moves.takes, move_to(rest), own_, from);
      add_along_spoke(moves.departures, rest, from, 0);
      for (const Point to : Each(empty_)) {
        const Points after = rest | only(to);
        if (may_fly_) add_on_ring(moves.flights, move_to(after), after, to);
        if (contains(ring_neighbours(only(from)), to))
          add_on_ring(moves.slides, move_to(after), after, to);
      }
      if (may_fly_) add_beside_middle(moves.take_offs, rest);
    }
    add_beside_middle(moves.waits, own_);
  }

 private:
  [[nodiscard]] BandMove move_to(Points after, ImageSet images = all_images) const {
    Stones ring = ring_;
    ring[role_] = after;
    const Image image = Rings::get().image(ring);
    return {orbit_, Rings::get().orbit(orbit_of(image)).rank,
            shuffle_number(images, symmetry_of(image))};
  }

  // `stones` include the one at `place` that lands or is taken.
  void add_on_ring(Runs& runs, BandMove move, Points stones, Point place) const {
    add(runs, move, ring_mills_through(stones, place), spoke_at({place, true}));
  }

  // Only two images have `place` on any one spoke. A stone that moves along it closes no mill
  // there.
  void add_along_spoke(ByPlace<Runs>& runs, Points after, Point place, int ring_mills) const {
    for (const Point spoke : Each(spokes_)) {
      const ImageSet images = images_with_point(place, only(spoke));
      if (images != 0) add(runs[spoke], move_to(after, images), ring_mills, std::nullopt);
    }
  }

  void add_beside_middle(ByPlace<Runs>& runs, Points after) const {
    BandMove move = move_to(after);
    for (const Point place : Each(whole_ring)) {
      move.spoke_images = 0;
      for (const Point own : Each(after)) move.spoke_images |= images_with_point(own, only(place));
      add(runs[place], move, 0, move.spoke_images != 0 ? spoke_at({place, false}) : std::nullopt);
    }
  }

  [[nodiscard]] std::optional<Spot> spoke_at(Spot spot) const {
    return contains(spokes_, spot.place) ? std::optional(spot) : std::nullopt;
  }

  static void add(Runs& runs, BandMove move, int ring_mills, std::optional<Spot> spoke) {
    auto run = std::find_if(runs.begin(), runs.end(), [&](const Run& other) {
      return other.ring_mills == ring_mills && other.spoke == spoke;
    });
    if (run == runs.end()) run = runs.insert(run, {ring_mills, spoke});
    run->moves.push_back(move);
  }

  Points spokes_;
  Role role_;
  std::uint8_t orbit_;
  Stones ring_;
  Points own_;
  Points empty_;
  bool may_fly_;
};

std::vector<std::uint8_t> band_of_stones(Spot spot, MaterialId material, Role role) {
  const int orbits = Rings::get().material(material).orbits;
  std::vector<std::uint8_t> band(band_size(orbits));
  for (int tile = 0; tile < padded(orbits); ++tile) {
    for (const Symmetry inner : all_symmetries) {
      const Points stones =
          Rings::get().state(material, image_count * std::min(tile, orbits - 1) + inner)[role];
      for (const Symmetry outer : all_symmetries) {
        band[tile_size * tile + outer] |= (stones >> spot.place_in(outer) & 1) << inner;
      }
    }
  }
  return band;
}

}  // namespace

BandTables::BandTables(const Rules& rules) : materials_(Rings::material_count) {
  for (const MaterialId material : NumbersBelow<MaterialId>(Rings::material_count)) {
    for (const Role role : {attacker, defender}) {
      Side& side = materials_[material][role];
      for (int orbit = 0; orbit < Rings::get().material(material).orbits; ++orbit) {
        OrbitLister(rules, material, role, orbit).list(side.moves);
      }
      for (const Point place : Each(rules.board().spokes() & whole_ring)) {
        side.stones_on[0][place] = band_of_stones({place, false}, material, role);
        side.stones_on[1][place] = band_of_stones({place, true}, material, role);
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
