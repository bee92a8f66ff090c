// The 3^8 states of one ring, numbered so that the square's eight symmetries are easy to apply.
//
// A *turn* is one of those symmetries. An *orbit* is a state with all its turned images, and has
// eight *seats*: seat t holds turn t of the orbit's first state. A symmetric state fills several.
//
//     seat    0      1      2      3      4      5      6      7
//            A D .  . . A  . . .  . . .  A . .  . D A  . . .  . . .
//            .   .  .   D  .   .  D   .  D   .  .   .  .   D  .   .
//            . . .  . . .  . D A  A . .  . . .  . . .  . . A  A D .
//
// So turning never leaves the orbit: turn h moves seat t to seat compose(h, t). A *shape* is all
// the orbits with the same number of stones of each side. There are 954 orbits in 45 shapes.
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

// Turns 0 to 3 are that many quarter turns clockwise. Turns 4 to 7 first mirror in a7-g1.
enum Turn : int { identity };
inline constexpr int turn_count = 8;
inline constexpr std::array all_turns = {Turn{0}, Turn{1}, Turn{2}, Turn{3},
                                         Turn{4}, Turn{5}, Turn{6}, Turn{7}};

// A set of turns, with bit s for turn s.
using TurnSet = std::uint8_t;
using EachTurn = Members<Turn>;

constexpr TurnSet only(Turn turn) { return static_cast<TurnSet>(1 << turn); }
constexpr bool contains(TurnSet turns, Turn turn) { return (turns >> turn & 1) != 0; }
constexpr TurnSet without_identity(TurnSet turns) { return turns & 0xFE; }

// Where a turn takes a point of the outer ring. The other rings move in the same way.
constexpr Point turn_place(Turn turn, Point place) {
  return Point{((turn < 4 ? place : ring_size - place) + 2 * turn) % ring_size};
}

// `first`, then `second`. A mirror reverses the quarter turns made before it.
constexpr Turn compose(Turn second, Turn first) {
  return Turn{((second ^ first) & 4) | ((second < 4 ? second + first : second - first) & 3)};
}

constexpr Turn inverse(Turn turn) { return turn < 4 ? Turn{-turn & 3} : turn; }

// Turns all three rings.
constexpr Points turned(Turn turn, Points points) {
  Points image = 0;
  for (const Point point : Each(points)) {
    const Point place = Point{point % ring_size};
    image |= only(turn_place(turn, place)) << (point - place);
  }
  return image;
}

// The numbers of orbits and of shapes.
enum OrbitId : int {};
enum ShapeId : int { no_shape = -1 };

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

// A seat is 8 * orbit + turn, counted over all orbits or within one shape.
using Seat = int;

// The turn that makes this seat from the first state of its orbit.
constexpr Turn turn_of(Seat seat) { return Turn{seat & 7}; }

// The orbit of a seat that is counted over all orbits.
constexpr OrbitId orbit_of(Seat seat) { return OrbitId{seat >> 3}; }

constexpr Seat turned_seat(Turn turn, Seat seat) {
  return (seat & ~7) | compose(turn, turn_of(seat));
}

// shape << 16 | the seat within that shape
using ShapeSeat = std::uint32_t;

struct Orbit {
  std::uint8_t shape = 0;
  std::uint8_t rank = 0;   // within its shape
  TurnSet symmetries = 0;  // the set of turns that leave the first state as it is
  TurnSet distinct = 0;    // the set of seats that do not repeat an earlier one
  std::array<TurnSet, turn_count> twins = {};  // for each seat, the seats with its state
};

struct Shape {
  std::array<int, 2> stones = {};  // by role
  OrbitId first_orbit = {};
  int orbits = 0;
};

class Rings {
 public:
  static constexpr int orbit_count = 954;
  static constexpr int shape_count = 45;
  static constexpr int widest_shape = 76;  // in orbits

  // Built on first use, and never changed.
  static const Rings& get() {
    static const Rings rings;
    return rings;
  }

  // Shapes are numbered from the fewest orbits to the most, and orbits shape by shape.
  [[nodiscard]] const Shape& shape(ShapeId number) const { return shapes_[number]; }
  [[nodiscard]] const Orbit& orbit(OrbitId number) const { return orbits_[number]; }

  // The shape with these stone counts, or no_shape if they do not fit on a ring.
  [[nodiscard]] ShapeId shape_with(int attackers, int defenders) const {
    const bool fits = attackers >= 0 && defenders >= 0 && attackers + defenders <= ring_size;
    return fits ? shape_numbers_[attackers][defenders] : no_shape;
  }

  // The first seat, over all orbits, that holds `ring`.
  [[nodiscard]] Seat seat(Stones ring) const { return seats_[ternary(ring)]; }
  [[nodiscard]] ShapeSeat shape_seat(Stones ring) const { return shape_seats_[ternary(ring)]; }

  [[nodiscard]] Stones state(Seat seat) const {
    return {states_[seat][attacker], states_[seat][defender]};
  }

  [[nodiscard]] Stones state(ShapeId shape, Seat seat) const {
    return state(turn_count * shapes_[shape].first_orbit + seat);
  }

  // The orbit of a seat that is counted within `shape`.
  [[nodiscard]] const Orbit& orbit(ShapeId shape, Seat seat) const {
    return orbits_[shapes_[shape].first_orbit + seat / turn_count];
  }

 private:
  Rings();
  void add_orbit(OrbitId number, ShapeId shape, Stones first);

  [[nodiscard]] int ternary(Stones ring) const {
    return ternary_[ring[attacker]] + 2 * ternary_[ring[defender]];
  }

  std::array<std::uint16_t, 256> ternary_ = {};  // binary digits read in base 3: 0b101 gives 10
  std::array<std::uint16_t, 6561> seats_ = {};
  std::array<ShapeSeat, 6561> shape_seats_ = {};
  std::array<std::array<std::uint8_t, 2>, std::size_t{turn_count}* orbit_count> states_ = {};
  std::array<Orbit, orbit_count> orbits_ = {};
  std::array<Shape, shape_count> shapes_ = {};
  std::array<std::array<ShapeId, ring_size + 1>, ring_size + 1> shape_numbers_ = {};
};

}  // namespace merels
