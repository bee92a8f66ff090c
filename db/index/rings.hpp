// The 3^8 states of one ring, numbered so that the square's eight symmetries are easy to apply.
//
// A *symmetry* is one of those symmetries. An *orbit* is a state with all its mapped images, and
// has eight *images*: image t holds symmetry t of the orbit's first state. A symmetric state fills
// several.
//
//     image    0      1      2      3      4      5      6      7
//            A D .  . . A  . . .  . . .  A . .  . D A  . . .  . . .
//            .   .  .   D  .   .  D   .  D   .  .   .  .   D  .   .
//            . . .  . . .  . D A  A . .  . . .  . . .  . . A  A D .
//
// So turning never leaves the orbit: symmetry h moves image t to image compose(h, t). A *material*
// is all the orbits with the same number of stones of each side. There are 954 orbits in 45
// materials.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "game/board.hpp"

namespace merels {

// Tables answer one question, "can the attacker force a win?", so sides go by role, not colour.
enum Role : std::uint8_t { attacker, defender };

constexpr Role opponent(Role role) { return role == attacker ? defender : attacker; }

// The stones of each role: on the whole board, or on one ring (in the low byte).
using Stones = std::array<Points, 2>;

enum Ring : std::uint8_t { outer_ring, middle_ring, inner_ring };

constexpr Stones on_ring(Stones stones, Ring ring) {
  return {stones[attacker] >> ring_size * ring & 0xFF, stones[defender] >> ring_size * ring & 0xFF};
}

constexpr Stones join_rings(Stones outer, Stones middle, Stones inner) {
  return {outer[attacker] | middle[attacker] << 8 | inner[attacker] << 16,
          outer[defender] | middle[defender] << 8 | inner[defender] << 16};
}

// Turns 0 to 3 are that many quarter symmetries clockwise. Turns 4 to 7 first mirror in a7-g1.
enum Symmetry : int { identity };
inline constexpr int image_count = 8;
inline constexpr std::array all_symmetries = {Symmetry{0}, Symmetry{1}, Symmetry{2}, Symmetry{3},
                                              Symmetry{4}, Symmetry{5}, Symmetry{6}, Symmetry{7}};

// A set of symmetries, with bit s for symmetry s.
using SymmetrySet = std::uint8_t;
using EachSymmetry = Members<Symmetry>;

constexpr SymmetrySet only(Symmetry symmetry) { return static_cast<SymmetrySet>(1 << symmetry); }
constexpr bool contains(SymmetrySet symmetries, Symmetry symmetry) {
  return (symmetries >> symmetry & 1) != 0;
}
constexpr SymmetrySet without_identity(SymmetrySet symmetries) { return symmetries & 0xFE; }

// Where a symmetry takes a point of the outer ring. The other rings move in the same way.
constexpr Point map_point(Symmetry symmetry, Point on_outer) {
  return Point{((symmetry < 4 ? on_outer : ring_size - on_outer) + 2 * symmetry) % ring_size};
}

// `first`, then `second`. A mirror reverses the quarter symmetries made before it.
constexpr Symmetry compose(Symmetry second, Symmetry first) {
  return Symmetry{((second ^ first) & 4) | ((second < 4 ? second + first : second - first) & 3)};
}

constexpr Symmetry inverse(Symmetry symmetry) {
  return symmetry < 4 ? Symmetry{-symmetry & 3} : symmetry;
}

// Turns all three rings.
constexpr Points mapped(Symmetry symmetry, Points points) {
  Points image = 0;
  for (const Point point : Each(points)) {
    const Point on_outer = Point{point % ring_size};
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

// A image is 8 * orbit + symmetry, counted over all orbits or within one material.
using Image = int;

// The symmetry that makes this image from the first state of its orbit.
constexpr Symmetry symmetry_of(Image image) { return Symmetry{image & 7}; }

// The orbit of a image that is counted over all orbits.
constexpr OrbitId orbit_of(Image image) { return OrbitId{image >> 3}; }

constexpr Image map_image(Symmetry symmetry, Image image) {
  return (image & ~7) | compose(symmetry, symmetry_of(image));
}

// material << 16 | the image within that material
using MaterialImage = std::uint32_t;

struct Orbit {
  std::uint8_t material = 0;
  std::uint8_t rank = 0;       // within its material
  SymmetrySet symmetries = 0;  // the set of symmetries that leave the first state as it is
  SymmetrySet distinct = 0;    // the set of images that do not repeat an earlier one
  std::array<SymmetrySet, image_count> equal_images =
      {};  // for each image, the images with its state
};

struct Material {
  std::array<int, 2> stones = {};  // by role
  OrbitId first_orbit = {};
  int orbits = 0;
};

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

  [[nodiscard]] Stones state(Image image) const {
    return {states_[image][attacker], states_[image][defender]};
  }

  [[nodiscard]] Stones state(MaterialId material, Image image) const {
    return state(image_count * materials_[material].first_orbit + image);
  }

  // The orbit of a image that is counted within `material`.
  [[nodiscard]] const Orbit& orbit(MaterialId material, Image image) const {
    return orbits_[materials_[material].first_orbit + image / image_count];
  }

 private:
  Rings();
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
