#include "solver/moves/band_moves.hpp"

#include <algorithm>
#include <functional>

#include "db/index/index.hpp"

namespace merels {
namespace {

// The images in which the point that is at `place` in image 0 lies on one of `places`.
ImageSet images_with_point(Point place, Points places) {
  ImageSet images = 0;
  for (const Symmetry image : all_symmetries) {
    if (contains(places, map_point(image, place))) images |= 1 << image;
  }
  return images;
}

constexpr Point point_at(Ring ring, Point place) { return Point{ring_size * ring + place}; }

// Puts `cases` into each digit of MillTable::cases whose set has this number of mills. The number 1
// is in the sets 2, 3, 6 and 7.
constexpr std::uint32_t digits_for(Cases cases, int mills) {
  constexpr std::array<std::uint32_t, 3> digits = {0x10101010, 0x11001100, 0x11110000};
  return cases * digits.at(std::min(mills, 2));
}

// Finds the mills of moves by putting stones on the board, with `ring` as the rows' ring.
class MillFinder {
 public:
  MillFinder(const Board& board, Ring ring) : board_(board), ring_(ring) {
    for (const Point place : Each(whole_ring)) {
      const Point counted = point_at(middle_ring, place);
      for (const bool held : {false, true}) {
        on_middle_[place][held ? 1 : 0] =
            table(only(counted), counted, held ? only(point_at(ring, place)) : 0, {place, false});
      }
    }
  }

  // The counted point is at `place` among the rows' `stones`. Unless `middle_may_be_held`, the
  // middle ring is known to have no stone on its spoke.
  [[nodiscard]] MillTable on_rows(Points stones, Point place, bool middle_may_be_held) const {
    const Points third = middle_may_be_held ? only(point_at(middle_ring, place)) : 0;
    return table(stones << ring_size * ring_, point_at(ring_, place), third, {place, true});
  }

  // The counted point is at `place` on the middle ring.
  [[nodiscard]] const MillTable& on_middle(Point place, bool rows_may_be_held) const {
    return on_middle_[place][rows_may_be_held ? 1 : 0];
  }

  // The counted point is the centre, and the rows are those of the inner ring.
  [[nodiscard]] MillTable on_centre(Points stones) const {
    const Points held = stones << ring_size * inner_ring | only(centre_point);
    const int certain = board_.mills_through(held, centre_point);
    MillTable mills;
    mills.cases.fill(digits_for(all_cases, certain));
    for (const Point place : Each(certain < 2 ? stones : 0)) {
      const Points partner = only(point_at(middle_ring, place));
      if (board_.mills_through(held | partner, centre_point) > certain) {
        mills.partners |= only(place);
      }
    }
    return mills;
  }

 private:
  [[nodiscard]] MillTable table(Points stones, Point counted, Points third, Spoke spoke) const {
    const Points column =
        only(point_at(ring_ == outer_ring ? inner_ring : outer_ring, spoke.place));
    MillTable mills;
    for (int centre = 0; centre < (board_.has_centre() ? 2 : 1); ++centre) {
      const auto mills_with = [&](Points held) {
        return board_.mills_through(stones | centre << centre_point | held, counted);
      };
      for (const Cases one : {1, 2, 4, 8}) {
        const Points held =
            ((one & column_held) != 0 ? column : 0) | ((one & third_held) != 0 ? third : 0);
        mills.cases[centre] |= digits_for(one, mills_with(held));
      }
      if (mills_with(column | third) != mills_with(0)) mills.spoke = spoke;
    }
    return mills;
  }

  const Board& board_;
  Ring ring_;
  std::array<std::array<MillTable, 2>, ring_size> on_middle_;
};

// Lists the moves of one orbit by making them in its image 0. The other images follow by symmetry.
// A move changes one or two points, and is known by the set of those on this ring.
class OrbitLister {
 public:
  OrbitLister(const Rules& rules, Ring ring, const MillFinder& mills, Image image, Role role,
              Direction direction)
      : mills_(mills),
        middle_links_(rules.board().links_inwards(ring == outer_ring ? outer_ring : middle_ring)),
        centre_links_(ring == inner_ring ? rules.board().links_inwards(inner_ring) : 0),
        reaches_centre_(ring == inner_ring && rules.board().has_centre()),
        role_(role),
        direction_(direction),
        orbit_(Rings::get().orbit(orbit_of(image)).rank),
        ring_(Rings::get().state(image)),
        own_(ring_[role]),
        empty_(rules.board().places(ring) & ~(ring_[attacker] | ring_[defender])),
        may_fly_(rules.has_flying() && count(own_) <= fewest_stones) {}

  void list(MaterialMoves& moves) const {
    const Points others = direction_ == forwards ? own_ : empty_;
    for (const Point counted : Each(direction_ == forwards ? empty_ : own_)) {
      add_on_ring(moves.single, only(counted), counted);
      if (contains(centre_links_, counted)) {
        add_on_ring(moves.core_slides[core_centre], only(counted), counted);
      }
      const MillTable beside_gap = mills_.on_rows(while_counted(only(counted)), counted, false);
      for_each_spoke(counted, [&](Point place, BandMove move) {
        add(moves.core_slides[place], move, beside_gap);
      });
      for (const Point other : Each(others)) {
        const Points changed = only(counted) | only(other);
        if (may_fly_) add_on_ring(moves.flights, changed, counted);
        if (contains(ring_neighbours(only(other)), counted)) {
          add_on_ring(moves.slides, changed, counted);
        }
      }
    }
    for (const Point other : Each(others)) {
      for_each_spoke(other, [&](Point place, BandMove move) {
        add(moves.beside[place].slides, move, mills_.on_middle(place, false));
      });
      if (contains(centre_links_, other)) add_beside_centre(moves, &Beside::slides, only(other));
      if (may_fly_) add_beside_core(moves, &Beside::flights, only(other));
    }
    add_beside_core(moves, &Beside::unchanged, 0);
  }

 private:
  using Beside = MaterialMoves::Beside;

  // The role's stones on this ring while the stone is on the counted point.
  [[nodiscard]] Points while_counted(Points changed) const {
    return direction_ == forwards ? own_ ^ changed : own_;
  }

  // Builds a band move that applies only to `images`.
  [[nodiscard]] BandMove band_move(Points changed, ImageSet images = all_images) const {
    Stones ring = ring_;
    ring[role_] ^= changed;
    const Image image = Rings::get().image(ring);
    return {orbit_, Rings::get().orbit(orbit_of(image)).rank,
            shuffle_number(images, symmetry_of(image))};
  }

  void add_on_ring(MoveBatches& batches, Points changed, Point counted) const {
    add(batches, band_move(changed), mills_.on_rows(while_counted(changed), counted, true));
  }

  // Calls visit(place, move) for a slide between `changed` and each place of the middle ring. Only
  // two images have that point on any one spoke.
  template <class Visit>
  void for_each_spoke(Point changed, const Visit& visit) const {
    for (const Point place : Each(middle_links_)) {
      const ImageSet images = images_with_point(changed, only(place));
      if (images != 0) visit(place, band_move(only(changed), images));
    }
  }

  // Adds this ring's part of a move once for each counted point in the core.
  void add_beside_core(MaterialMoves& moves, MoveBatches Beside::*kind, Points changed) const {
    BandMove move = band_move(changed);
    for (const Point place : Each(whole_ring)) {
      move.spoke_images = 0;
      for (const Point own : Each(while_counted(changed))) {
        move.spoke_images |= images_with_point(own, only(place));
      }
      add(moves.beside[place].*kind, move, mills_.on_middle(place, move.spoke_images != 0));
    }
    if (reaches_centre_) add_beside_centre(moves, kind, changed);
  }

  void add_beside_centre(MaterialMoves& moves, MoveBatches Beside::*kind, Points changed) const {
    add(moves.beside[core_centre].*kind, band_move(changed),
        mills_.on_centre(while_counted(changed)));
  }

  static void add(MoveBatches& batches, BandMove move, const MillTable& mills) {
    auto batch = std::ranges::find(batches, mills, &MoveBatch::mills);
    if (batch == batches.end()) batch = batches.insert(batch, {mills});
    batch->moves.push_back(move);
  }

  const MillFinder& mills_;
  Points middle_links_;
  Points centre_links_;
  bool reaches_centre_;
  Role role_;
  Direction direction_;
  std::uint8_t orbit_;
  Stones ring_;
  Points own_;
  Points empty_;
  bool may_fly_;
};

// Builds the two masks for BandTables::columns_with(). In the second, bit `inner` of byte `outer`
// in each tile says whether that inner image has a stone where the spoke lies in that outer image.
std::array<std::vector<std::uint8_t>, 2> column_masks(Spoke spoke, MaterialId material, Role role) {
  const int orbits = Rings::get().material(material).orbits;
  std::vector<std::uint8_t> held(band_size(orbits));
  for (int tile = 0; tile < padded(orbits); ++tile) {
    for (const Symmetry inner : all_symmetries) {
      const Points stones =
          Rings::get().state(material, image_count * std::min(tile, orbits - 1) + inner)[role];
      for (const Symmetry outer : all_symmetries) {
        held[tile_size * tile + outer] |= (stones >> spoke.place_in(outer) & 1) << inner;
      }
    }
  }
  std::vector<std::uint8_t> not_held(held.size());
  std::ranges::transform(held, not_held.begin(), std::bit_not());
  return {not_held, held};
}

auto list_moves(const Rules& rules, Ring ring) {
  std::vector<std::array<std::array<MaterialMoves, 2>, 2>> tables(Rings::material_count);
  const MillFinder mills(rules.board(), ring);
  for (const OrbitId orbit : NumbersBelow<OrbitId>(Rings::orbit_count)) {
    for (const Role role : {attacker, defender}) {
      for (const Direction direction : {forwards, backwards}) {
        OrbitLister(rules, ring, mills, image_count * orbit, role, direction)
            .list(tables[Rings::get().orbit(orbit).material][role][direction]);
      }
    }
  }
  return tables;
}

}  // namespace

BandTables::BandTables(const Rules& rules)
    : masks_(Rings::material_count), all_columns_(widest_band, 255) {
  const Board& board = rules.board();
  for (const Ring ring : {outer_ring, inner_ring}) {
    // The lists grow in turns, and so lie scattered. In a copy, those that a pass needs lie
    // together.
    const auto scattered = list_moves(rules, ring);
    moves_.push_back(scattered);
    if (index_exchanges_rings(board)) break;
  }
  for (const MaterialId material : NumbersBelow<MaterialId>(Rings::material_count)) {
    for (const Role role : {attacker, defender}) {
      // Every mill along a spoke has this link.
      for (const Point place : Each(board.links_inwards(middle_ring))) {
        masks_[material][role][0][place] = column_masks({place, false}, material, role);
        masks_[material][role][1][place] = column_masks({place, true}, material, role);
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
