// The boards. Each has up to three rings and perhaps a centre, and the square's eight symmetries,
// so one line of each kind describes it. A line of three points is a mill, and its middle point is
// linked to its ends. A line of two points is only a link.
#pragma once

#include <algorithm>
#include <array>
#include <compare>
#include <stdexcept>
#include <string_view>
#include <vector>

#include "game/points.hpp"

namespace merels {

class Board {
 public:
  // `lines` are as in "c5-d5-e5 d5-d4-d3". Each is a side of a ring, or runs inwards along a spoke.
  consteval explicit Board(std::string_view lines) {
    for (std::size_t at = 0; at < lines.size();) {
      const std::size_t end = std::min(lines.find(' ', at), lines.size());
      add_line(lines.substr(at, end - at));
      at = end + 1;
    }
    const bool has_outer_ring = places(outer_ring) != 0;
    if (places(inner_ring) == 0 || (has_outer_ring && places(middle_ring) == 0)) {
      throw std::invalid_argument("a ring needs all the rings inside it");
    }
    if ((links_ & ~points_) != 0) throw std::invalid_argument("a spoke starts on a missing ring");
    for (const Point point : Each(points_)) neighbours_of_.at(point) = neighbours(only(point));
    // Turning the board inside out keeps its lines if it has no centre, and all its spokes' links
    // are alike.
    if (has_centre() || places(middle_ring) == 0) return;
    if (has_outer_ring && links_inwards(outer_ring) != links_inwards(middle_ring)) return;
    exchanged_ring_ = has_outer_ring ? outer_ring : middle_ring;
  }

  bool operator==(const Board&) const = default;
  std::strong_ordering operator<=>(const Board&) const = default;

  [[nodiscard]] constexpr Points points() const { return points_; }
  [[nodiscard]] constexpr int point_count() const { return count(points_); }
  [[nodiscard]] constexpr bool has_centre() const { return contains(points_, centre_point); }

  // All eight places of a ring, or none if the board lacks it.
  [[nodiscard]] constexpr Points places(Ring ring) const { return on_ring(points_, ring); }

  // The places at which a ring is linked to the next one inwards, or the inner ring to the centre.
  [[nodiscard]] constexpr Points links_inwards(Ring ring) const { return on_ring(links_, ring); }

  // The ring whose exchange with the inner ring is a symmetry, or else the inner ring itself.
  [[nodiscard]] constexpr Ring exchanged_ring() const { return exchanged_ring_; }
  [[nodiscard]] constexpr int symmetry_count() const {
    return exchanged_ring_ == inner_ring ? 8 : 16;
  }

  // The two points of each link, and the three of each mill.
  [[nodiscard]] std::vector<Points> links() const;
  [[nodiscard]] std::vector<Points> mills() const;

  // Two mills usually share one point. Those that overlap along a spoke share two.
  [[nodiscard]] constexpr int fewest_stones_in_two_mills() const {
    return (inward_mills_ & (spoke_mills_ | crossing_mills_)) != 0 ? 4 : 5;
  }

  [[nodiscard]] constexpr Points neighbours(Points points) const {
    const Points along_spokes =
        (points & links_) << ring_size | (spread(points) >> ring_size & links_);
    return ring_neighbours(points) | gathered(along_spokes);
  }

  [[nodiscard]] constexpr Points neighbours_of(Point point) const { return neighbours_of_[point]; }

  // Link p joins point p to the next one clockwise, and link 24 + p joins it to the next one
  // inwards. This gives the two ends of a link.
  static constexpr int link_limit = 2 * ring_point_count;
  [[nodiscard]] static constexpr Points link_ends(int link) {
    const Points end = only(Point{link % ring_point_count});
    return end | (link < ring_point_count ? clockwise(end) : gathered(end << ring_size));
  }

  // The set of links with one of `stones` at one end and one of the `empty` points at the other.
  // Shifting a set anticlockwise or outwards brings each link's far end to the point after which
  // the link is numbered, so one AND tests all links.
  [[nodiscard]] constexpr std::uint64_t open_links(Points stones, Points empty) const {
    const Points along = (stones & anticlockwise(empty)) | (empty & anticlockwise(stones));
    const Points inwards =
        (stones & spread(empty) >> ring_size) | (empty & spread(stones) >> ring_size);
    return along | std::uint64_t{inwards & links_} << ring_point_count;
  }

  // How many ways there are to slide one of `stones` to one of the `empty` points.
  [[nodiscard]] constexpr int slides(Points stones, Points empty) const {
    return count_bits(open_links(stones, empty));
  }

  // Those of one side's stones that stand in a mill. Each product copies places to several rings.
  [[nodiscard]] constexpr Points in_mills(Points stones) const {
    const Points midpoints = ring_mill_midpoints(stones);
    const Points found = midpoints | ring_neighbours(midpoints) | spoke_mills(stones) * 0x010101;
    if (!contains(stones, centre_point)) return found;
    return found |
           gathered(inward_mills(stones) * 0x01010100 | crossing_mills(stones) * 0x01010000);
  }

  // `stones` must include the one on `point`.
  [[nodiscard]] constexpr int mills_through(Points stones, Point point) const {
    if (point == centre_point) {
      return count(inward_mills(stones)) + count(crossing_mills(stones)) / 2;
    }
    const auto one_if_in = [point](Points points) { return contains(points, point) ? 1 : 0; };
    const int found = ring_mills_through(stones, point) + one_if_in(spoke_mills(stones) * 0x010101);
    if (!contains(stones, centre_point)) return found;
    return found + one_if_in(inward_mills(stones) * 0x010100) +
           one_if_in(crossing_mills(stones) * 0x010000);
  }

  // The points at which one more of these stones would complete a mill, marked x. Those that are in
  // a mill already may be among them.
  //
  //   O-x-O   between two corners of a ring       O   O   x   on any other line, of which two
  //   O-O-x   beyond a side's midpoint            O   x   O   points are held
  //                                               x   O   O
  [[nodiscard]] constexpr Points mill_points(Points stones) const {
    const Points after = clockwise(stones);
    const Points before = anticlockwise(stones);
    const Points midpoints = stones & side_midpoints;
    const auto two_of = [](Points a, Points b, Points c) { return (a & b) | (a & c) | (b & c); };
    const Points middle = stones >> ring_size;
    const Points inner = on_ring(stones, inner_ring);
    const Points found = (after & before & side_midpoints) | clockwise(midpoints & after) |
                         anticlockwise(midpoints & before) |
                         (two_of(stones, middle, inner) & spoke_mills_) * 0x010101;
    if (!has_centre()) return found;
    const Points centre = spread(stones) >> ring_point_count;
    return found |
           gathered((two_of(middle, inner, centre) & inward_mills_) * 0x01010100 |
                    (two_of(inner, opposite(inner), centre) & crossing_mills_) * 0x01010000);
  }

 private:
  // The centre acts as a fourth ring, whose eight places are one point. These copy it to the whole
  // top byte, and back: 0x01'000002 is spread to 0xFF'000002, and 0x20'000002 gathered to the
  // first.
  static constexpr Points spread(Points points) {
    return static_cast<Points>(static_cast<std::int32_t>(points << 7) >> 7);
  }
  static constexpr Points gathered(Points points) {
    return (points & ring_points) | (points > ring_points ? only(centre_point) : 0);
  }

  // The places half a turn away.
  static constexpr Points opposite(Points places) {
    return (places << 4 | places >> 4) & whole_ring;
  }

  // The places of the mills that `stones` have. The last two take the centre to be among them.
  [[nodiscard]] constexpr Points spoke_mills(Points stones) const {
    return stones & stones >> ring_size & stones >> 2 * ring_size & spoke_mills_;
  }
  [[nodiscard]] constexpr Points inward_mills(Points stones) const {
    return stones >> ring_size & stones >> 2 * ring_size & inward_mills_;
  }
  [[nodiscard]] constexpr Points crossing_mills(Points stones) const {
    const Points inner = on_ring(stones, inner_ring);
    return inner & opposite(inner) & crossing_mills_;
  }

  consteval void add_line(std::string_view line) {
    const auto point_at = [&](std::size_t at) {
      int point = 0;
      while (names_of_points.at(point) != line.substr(at, 2)) ++point;
      return point;
    };
    const int first = point_at(0);
    const int second = point_at(3);
    const int last = point_at(line.size() - 2);
    const int ring_start = first - first % ring_size;
    const Points places = first % 2 == 0 ? 0x55 : 0xAA;
    const bool is_mill = last != second;
    const auto inwards = [](int point) { return std::min(point + ring_size, int{centre_point}); };
    if (first == ring_start && second == first + 1 && last == first + 2) {
      points_ |= whole_ring << ring_start;
      return;
    }
    if (second != inwards(first)) throw std::invalid_argument("not a line of this family");
    links_ |= places << ring_start;
    if (second == centre_point || last == centre_point) points_ |= only(centre_point);
    if (!is_mill) return;
    if (second == centre_point && last == (first ^ 4)) {
      crossing_mills_ |= places;
      return;
    }
    if (last != inwards(second)) throw std::invalid_argument("not a line of this family");
    links_ |= places << (ring_start + ring_size);
    (last == centre_point ? inward_mills_ : spoke_mills_) |= places;
  }

  Points points_ = 0;
  Points links_ = 0;  // the outer end of each link along a spoke
  // The places that have each kind of mill.
  Points spoke_mills_ = 0;     // over the three rings, as d7-d6-d5
  Points inward_mills_ = 0;    // from the middle ring to the centre, as d6-d5-d4
  Points crossing_mills_ = 0;  // across the centre, as d5-d4-d3
  Ring exchanged_ring_ = inner_ring;
  std::array<Points, most_points> neighbours_of_ = {};
};

struct NamedBoard {
  std::string_view name;
  Board board;
};

// A board's number in this list is stored in its tables, so a new one goes at the end.
inline constexpr auto named_boards = std::to_array({
    NamedBoard{"nine", Board("a7-d7-g7 b6-d6-f6 c5-d5-e5 d7-d6-d5")},
    NamedBoard{"three", Board("c5-d5-e5 d5-d4-d3 c5-d4-e3")},
    NamedBoard{"six", Board("b6-d6-f6 c5-d5-e5 d6-d5")},
    NamedBoard{"seven", Board("b6-d6-f6 c5-d5-e5 d6-d5-d4 d5-d4-d3")},
    NamedBoard{"cross", Board("a7-d7-g7 b6-d6-f6 c5-d5-e5 d7-d6-d5 a7-b6-c5 d5-d4-d3")},
    NamedBoard{"sesotho", Board("a7-d7-g7 b6-d6-f6 c5-d5-e5 d7-d6-d5 d6-d5-d4 d5-d4-d3 a7-b6")},
});

inline constexpr Board standard_board = named_boards[0].board;
inline constexpr Board board_with_diagonals("a7-d7-g7 b6-d6-f6 c5-d5-e5 d7-d6-d5 a7-b6-c5");

// A number in named_boards.
enum BoardId : std::uint8_t { standard_board_id };

consteval BoardId board_named(std::string_view name) {
  std::uint8_t number = 0;
  while (named_boards.at(number).name != name) ++number;
  return BoardId{number};
}

}  // namespace merels
