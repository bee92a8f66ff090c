#include "db/index/rings.hpp"

#include <algorithm>
#include <map>

namespace merels {
namespace {

Stones turned(Turn turn, Stones ring) {
  return {merels::turned(turn, ring[attacker]), merels::turned(turn, ring[defender])};
}

Points sort_key(Stones ring) { return ring[defender] << ring_size | ring[attacker]; }

bool first_of_orbit(Stones ring) {
  for (const Turn turn : all_turns) {
    if (sort_key(turned(turn, ring)) < sort_key(ring)) return false;
  }
  return true;
}

struct Family {
  std::array<int, 2> stones;
  std::vector<Stones> firsts;
};

// The first state of each orbit, shape by shape, both in the order of their numbers.
std::vector<Family> families() {
  std::map<std::array<int, 2>, std::vector<Stones>> by_counts;
  for (Points defenders = 0; defenders < 256; ++defenders) {
    for (Points attackers = 0; attackers < 256; ++attackers) {
      if ((attackers & defenders) == 0 && first_of_orbit({attackers, defenders})) {
        by_counts[{count(attackers), count(defenders)}].push_back({attackers, defenders});
      }
    }
  }
  std::vector<Family> list;
  list.reserve(by_counts.size());
  for (auto& [stones, firsts] : by_counts) list.push_back({stones, std::move(firsts)});
  std::stable_sort(list.begin(), list.end(), [](const Family& a, const Family& b) {
    return a.firsts.size() < b.firsts.size();
  });
  return list;
}

}  // namespace

Rings::Rings() {
  for (std::size_t bits = 1; bits < ternary_.size(); ++bits) {
    ternary_[bits] = static_cast<std::uint16_t>(3 * std::size_t{ternary_[bits / 2]} + bits % 2);
  }
  const std::vector<Family> list = families();
  int orbit = 0;
  for (const ShapeId shape : NumbersBelow<ShapeId>(shape_count)) {
    const Family& family = list[shape];
    shapes_[shape] = {family.stones, OrbitId{orbit}, static_cast<int>(family.firsts.size())};
    shape_numbers_[family.stones[attacker]][family.stones[defender]] = shape;
    for (const Stones first : family.firsts) add_orbit(OrbitId{orbit++}, shape, first);
  }
}

void Rings::add_orbit(OrbitId number, ShapeId shape, Stones first) {
  Orbit& orbit = orbits_[number];
  orbit.shape = static_cast<std::uint8_t>(shape);
  orbit.rank = static_cast<std::uint8_t>(number - shapes_[shape].first_orbit);

  std::array<Stones, turn_count> images = {};
  for (const Turn turn : all_turns) images[turn] = turned(turn, first);
  for (const Turn turn : all_turns) {
    const Seat seat = turn_count * number + turn;
    const Stones image = images[turn];
    states_[seat] = {static_cast<std::uint8_t>(image[attacker]),
                     static_cast<std::uint8_t>(image[defender])};
    for (const Turn twin : all_turns) {
      if (images[twin] == image) orbit.twins[turn] |= only(twin);
    }
    if (std::countr_zero(orbit.twins[turn]) == turn) {
      orbit.distinct |= only(turn);
      seats_[ternary(image)] = static_cast<std::uint16_t>(seat);
      shape_seats_[ternary(image)] = shape << 16 | (turn_count * orbit.rank + turn);
    }
  }
  orbit.symmetries = orbit.twins[0];
}

}  // namespace merels
