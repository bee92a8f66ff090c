#include "db/index/rings.hpp"

#include <algorithm>
#include <map>

namespace merels {
namespace {

// mapped_rings[s][points] is the image of a ring's points under symmetry s. The compiler computes
// it, because every program builds the Rings as it starts, and should not wait for that.
constexpr auto mapped_rings = [] {
  std::array<std::array<std::uint8_t, 256>, image_count> table = {};
  for (const Symmetry symmetry : all_symmetries) {
    for (Points points = 0; points < 256; ++points) {
      table[symmetry][points] = static_cast<std::uint8_t>(mapped(symmetry, points));
    }
  }
  return table;
}();

Stones mapped(Symmetry symmetry, Stones ring) {
  return {mapped_rings[symmetry][ring[attacker]], mapped_rings[symmetry][ring[defender]]};
}

Points sort_key(Stones ring) { return ring[defender] << ring_size | ring[attacker]; }

bool first_of_orbit(Stones ring) {
  return std::ranges::all_of(all_symmetries, [&](Symmetry symmetry) {
    return sort_key(mapped(symmetry, ring)) >= sort_key(ring);
  });
}

struct MaterialOrbits {
  std::array<int, 2> stones;
  std::vector<Stones> firsts;
};

// Lists the first state of each orbit, grouped by material. Both come in the order of their
// numbers.
std::vector<MaterialOrbits> orbits_by_material() {
  std::map<std::array<int, 2>, std::vector<Stones>> by_counts;
  for (Points defenders = 0; defenders < 256; ++defenders) {
    for (Points attackers = 0; attackers < 256; ++attackers) {
      if ((attackers & defenders) == 0 && first_of_orbit({attackers, defenders})) {
        by_counts[{count(attackers), count(defenders)}].push_back({attackers, defenders});
      }
    }
  }
  std::vector<MaterialOrbits> list;
  list.reserve(by_counts.size());
  for (auto& [stones, firsts] : by_counts) list.push_back({stones, std::move(firsts)});
  std::stable_sort(list.begin(), list.end(), [](const MaterialOrbits& a, const MaterialOrbits& b) {
    return a.firsts.size() < b.firsts.size();
  });
  return list;
}

}  // namespace

Rings::Rings() {
  for (std::size_t bits = 1; bits < ternary_.size(); ++bits) {
    ternary_[bits] = static_cast<std::uint16_t>(3 * std::size_t{ternary_[bits / 2]} + bits % 2);
  }
  const std::vector<MaterialOrbits> list = orbits_by_material();
  int orbit = 0;
  for (const MaterialId material : NumbersBelow<MaterialId>(material_count)) {
    const MaterialOrbits& group = list[material];
    materials_[material] = {group.stones, OrbitId{orbit}, static_cast<int>(group.firsts.size())};
    material_numbers_[group.stones[attacker]][group.stones[defender]] = material;
    for (const Stones first : group.firsts) add_orbit(OrbitId{orbit++}, material, first);
  }
}

void Rings::add_orbit(OrbitId number, MaterialId material, Stones first) {
  Orbit& orbit = orbits_[number];
  orbit.material = static_cast<std::uint8_t>(material);
  orbit.rank = static_cast<std::uint8_t>(number - materials_[material].first_orbit);

  std::array<Stones, image_count> states = {};
  for (const Symmetry symmetry : all_symmetries) states[symmetry] = mapped(symmetry, first);
  for (const Symmetry symmetry : all_symmetries) {
    const Image image = image_count * number + symmetry;
    const Stones state = states[symmetry];
    states_[image] = {static_cast<std::uint8_t>(state[attacker]),
                      static_cast<std::uint8_t>(state[defender])};
    for (const Symmetry equal_image : all_symmetries) {
      if (states[equal_image] == state) orbit.equal_images[symmetry] |= only(equal_image);
    }
    if (std::countr_zero(orbit.equal_images[symmetry]) == symmetry) {
      orbit.distinct |= only(symmetry);
      images_[ternary(state)] = static_cast<std::uint16_t>(image);
      material_images_[ternary(state)] = material << 16 | (image_count * orbit.rank + symmetry);
    }
  }
  orbit.symmetries = orbit.equal_images[0];
}

}  // namespace merels
