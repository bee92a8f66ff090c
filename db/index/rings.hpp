// The 3^8 states of one ring, numbered so that the square's eight symmetries are easy to apply.
//
// An *orbit* is the set of states that the symmetries make from one state. It has eight numbered
// *images*: image t is symmetry t applied to the first (least) state of the orbit. If that state is
// symmetric, some of the images are equal. With A for an attacker and D for a defender:
//
//     image    0      1      2      3      4      5      6      7
//            A D .  . . A  . . .  . . .  A . .  . D A  . . .  . . .
//            .   .  .   D  .   .  D   .  D   .  .   .  .   D  .   .
//            . . .  . . .  . D A  A . .  . . .  . . .  . . A  A D .
//
// Applying symmetry h to image t gives image compose(h, t) of the same orbit, so only the low three
// bits of its number change. A *material* is the set of all orbits with the same numbers of
// attackers and defenders. There are 954 orbits in 45 materials.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <vector>

#include "game/board.hpp"

namespace merels {

// Each table answers the question "can the attacker force a win?", so it knows the sides by their
// role and not by their colour.
enum Role : std::uint8_t { attacker, defender };

constexpr Role opponent(Role role) { return role == attacker ? defender : attacker; }

// The stones of each role: on the whole board, or on one ring (in the low byte).
using Stones = std::array<Points, 2>;

constexpr Stones on_ring(Stones stones, Ring ring) {
  return {on_ring(stones[attacker], ring), on_ring(stones[defender], ring)};
}

// What stands on the centre. On a board without one, it is always empty.
enum Centre : std::uint8_t { empty_centre, attacker_on_centre, defender_on_centre };
inline constexpr auto all_centres =
    std::to_array({empty_centre, attacker_on_centre, defender_on_centre});

constexpr Centre centre_held_by(Role role) { return static_cast<Centre>(1 + role); }

constexpr Centre centre_of(Stones stones) {
  return static_cast<Centre>((stones[attacker] >> centre_point) +
                             2 * (stones[defender] >> centre_point));
}

constexpr Stones join_rings(Stones outer, Stones middle, Stones inner, Centre centre) {
  const auto join = [&](Role role) {
    return outer[role] | middle[role] << 8 | inner[role] << 16 |
           (Points{centre} >> role & 1) << centre_point;
  };
  return {join(attacker), join(defender)};
}

// One of the square's eight symmetries; symmetry.hpp adds the exchange of rings that gives some
// boards 16. Symmetries 0 to 3 rotate by that many quarters clockwise. Symmetries 4 to 7 mirror in
// the diagonal a7-g1, and then rotate like 0 to 3.
enum Symmetry : int { identity };
inline constexpr int image_count = 8;
inline constexpr auto all_symmetries =
    std::to_array({Symmetry{0}, Symmetry{1}, Symmetry{2}, Symmetry{3}, Symmetry{4}, Symmetry{5},
                   Symmetry{6}, Symmetry{7}});

// A set of symmetries, with bit s for symmetry s.
using SymmetrySet = std::uint8_t;
using EachSymmetry = Members<Symmetry>;

constexpr SymmetrySet only(Symmetry symmetry) { return static_cast<SymmetrySet>(1 << symmetry); }
constexpr bool contains(SymmetrySet symmetries, Symmetry symmetry) {
  return (symmetries >> symmetry & 1) != 0;
}
constexpr SymmetrySet without_identity(SymmetrySet symmetries) { return symmetries & 0xFE; }

// Where a symmetry takes a point of the outer ring. The other rings move in the same way.
constexpr Point map_point(Symmetry symmetry, Point point) {
  return Point{((symmetry < 4 ? point : ring_size - point) + 2 * symmetry) % ring_size};
}

// The symmetry that applies `first` and then `second`. A mirror reverses the rotation before it:
// compose(4, 1) is 7, since rotating by 1 and mirroring equals mirroring and rotating by 3.
constexpr Symmetry compose(Symmetry second, Symmetry first) {
  return Symmetry{((second ^ first) & 4) | ((second < 4 ? second + first : second - first) & 3)};
}

constexpr Symmetry inverse(Symmetry symmetry) {
  return symmetry < 4 ? Symmetry{-symmetry & 3} : symmetry;
}

// Applies a symmetry to the whole board.
constexpr Points mapped(Symmetry symmetry, Points points) {
  Points image = points & only(centre_point);
  for (const Point point : Each(points & ring_points)) {
    const Point on_outer{point % ring_size};
    image |= only(map_point(symmetry, on_outer)) << (point - on_outer);
  }
  return image;
}

// The numbers of orbits and of materials.
enum OrbitId : int {};
enum MaterialId : int { no_material = -1 };

// The first `count` numbers of such a type, for range-based loops.
template <class Number>
class NumbersBelow {
 public:
  constexpr explicit NumbersBelow(int count) : count_(count) {}

  [[nodiscard]] constexpr NumbersBelow begin() const { return *this; }
  [[nodiscard]] constexpr int end() const { return count_; }
  constexpr Number operator*() const { return Number{next_}; }
  constexpr void operator++() { ++next_; }
  constexpr bool operator==(int end) const { return next_ == end; }

 private:
  int count_;
  int next_ = 0;
};

// The number of an image is 8 * orbit + symmetry. Orbits are counted either over all materials or
// within one.
using Image = int;

// The symmetry that makes this image from the first state of its orbit.
constexpr Symmetry symmetry_of(Image image) { return Symmetry{image & 7}; }

// The orbit of an image that is counted over all orbits.
constexpr OrbitId orbit_of(Image image) { return OrbitId{image >> 3}; }

constexpr Image map_image(Symmetry symmetry, Image image) {
  return (image & ~7) | compose(symmetry, symmetry_of(image));
}

// A material in the high 16 bits and an image within it in the low 16, so that comparing two of
// them compares their materials first.
using MaterialImage = std::uint32_t;

struct Orbit {
  std::uint8_t material = 0;
  std::uint8_t rank = 0;       // within its material
  SymmetrySet symmetries = 0;  // the set of symmetries that leave the first state as it is
  SymmetrySet distinct = 0;    // the set of images that do not repeat an earlier one
  // For each image, the set of images that hold the same state.
  std::array<SymmetrySet, image_count> equal_images = {};
};

// The first image of the orbit that holds the same ring state as `image`.
constexpr Image first_equal_image(const Orbit& orbit, Image image) {
  return (image & ~7) | std::countr_zero(orbit.equal_images[image % image_count]);
}

struct Material {
  std::array<int, 2> stones = {};  // by role
  OrbitId first_orbit = {};
  int orbits = 0;
};

// The lookup tables between ring states and their orbits, images and materials.
class Rings {
 public:
  static constexpr int orbit_count = 954;
  static constexpr int material_count = 45;
  static constexpr int widest_material = 76;  // in orbits

  // Built on first use, and never changed.
  static const Rings& get() {
    static const Rings rings;
    return rings;
  }

  // Materials are numbered from the fewest orbits to the most, and orbits material by material.
  [[nodiscard]] const Material& material(MaterialId number) const { return materials_[number]; }
  [[nodiscard]] const Orbit& orbit(OrbitId number) const { return orbits_[number]; }

  // The material with these stone counts, or no_material if they do not fit on a ring.
  [[nodiscard]] MaterialId material_with(int attackers, int defenders) const {
    const bool fits = attackers >= 0 && defenders >= 0 && attackers + defenders <= ring_size;
    return fits ? material_numbers_[attackers][defenders] : no_material;
  }

  // The first image, over all orbits, that holds `ring`.
  [[nodiscard]] Image image(Stones ring) const { return images_[ternary(ring)]; }
  [[nodiscard]] MaterialImage material_image(Stones ring) const {
    return material_images_[ternary(ring)];
  }

  // The stones of an image that is counted over all orbits, or in the second form, within a
  // material.
  [[nodiscard]] Stones state(Image image) const {
    return {states_[image][attacker], states_[image][defender]};
  }

  [[nodiscard]] Stones state(MaterialId material, Image image) const {
    return state(image_count * materials_[material].first_orbit + image);
  }

  // The orbit of an image that is counted within `material`.
  [[nodiscard]] const Orbit& orbit(MaterialId material, Image image) const {
    return orbits_[materials_[material].first_orbit + image / image_count];
  }

 private:
  [[gnu::noinline]] Rings();  // or with_fast_instructions() would copy it wherever get() is called
  void add_orbit(OrbitId number, MaterialId material, Stones first);

  [[nodiscard]] int ternary(Stones ring) const {
    return ternary_[ring[attacker]] + 2 * ternary_[ring[defender]];
  }

  std::array<std::uint16_t, 256> ternary_ = {};  // binary digits read in base 3: 0b101 gives 10
  std::array<std::uint16_t, 6561> images_ = {};
  std::array<MaterialImage, 6561> material_images_ = {};
  std::array<std::array<std::uint8_t, 2>, std::size_t{image_count}* orbit_count> states_ = {};
  std::array<Orbit, orbit_count> orbits_ = {};
  std::array<Material, material_count> materials_ = {};
  std::array<std::array<MaterialId, ring_size + 1>, ring_size + 1> material_numbers_ = {};
};

}  // namespace merels
