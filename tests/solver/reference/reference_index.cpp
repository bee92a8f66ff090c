#include "tests/solver/reference/reference_index.hpp"

#include <algorithm>

namespace merels {
namespace {

// The low two bits of a symmetry count quarter rotations. The next bit mirrors the board, and the
// highest puts its rings in the opposite order.
Points point_image(const Board& board, int symmetry, Point point) {
  if (point == centre_point) return only(point);
  const int outermost = std::countr_zero(board.points()) / ring_size;
  const int ring = (symmetry & 8) != 0 ? outermost + 2 - point / ring_size : point / ring_size;
  const int place = (symmetry & 4) != 0 ? ring_point_count - point : point;
  return only(Point{ring_size * ring + (place + 2 * symmetry) % ring_size});
}

bool keeps_lines(const Board& board, int symmetry) {
  for (const std::vector<Points>& lines : {board.links(), board.mills()}) {
    for (const Points line : lines) {
      Points image = 0;
      for (const Point point : Each(line)) image |= point_image(board, symmetry, point);
      if (std::ranges::count(lines, image) == 0) return false;
    }
  }
  return true;
}

// Pascal's triangle: choose[n][k].
constexpr auto choose = [] {
  std::array<std::array<std::uint32_t, most_points + 1>, most_points + 1> ways = {};
  for (int n = 0; n <= most_points; ++n) {
    ways[n][0] = 1;
    for (int k = 1; k <= n; ++k) ways[n][k] = ways[n - 1][k - 1] + ways[n - 1][k];
  }
  return ways;
}();

// The rank of a set in the combinatorial number system: how many sets of its size are smaller. The
// points in `skipped` are left out of the numbering.
std::size_t rank(Points points, Points skipped = 0) {
  std::size_t smaller = 0;
  int members = 0;
  for (const Point point : Each(points)) {
    const int gaps = skipped == 0 ? 0 : count(skipped & (only(point) - 1));
    smaller += choose[point - gaps][++members];
  }
  return smaller;
}

// Every set of `size` out of the first `points` points, smallest first, and so in order of rank.
std::vector<Points> sets_of(int size, int points) {
  if (size == 0) return {0};
  std::vector<Points> sets;
  for (int highest = size - 1; highest < points; ++highest) {
    for (const Points rest : sets_of(size - 1, highest))
      sets.push_back(rest | only(Point{highest}));
  }
  return sets;
}

}  // namespace

ReferenceIndex::ReferenceIndex(const Board& board, int mover_stones, int other_stones)
    : first_point_(std::countr_zero(board.points())),
      columns_(sets_of(other_stones, board.point_count() - mover_stones)) {
  // A single ring has no opposite order.
  for (int symmetry = 0; symmetry < (board.places(middle_ring) != 0 ? 16 : 8); ++symmetry) {
    if (!keeps_lines(board, symmetry)) continue;
    auto& images = point_images_.emplace_back();
    for (const Point point : Each(board.points())) {
      images[point - first_point_] = point_image(board, symmetry, point) >> first_point_;
    }
  }
  const int symmetry_count = static_cast<int>(point_images_.size());
  for (const Points set : sets_of(mover_stones, board.point_count())) {
    Points smallest = set;
    for (int s = 0; s < symmetry_count; ++s) smallest = std::min(smallest, image(s, set));
    MoverSet entry;
    for (int s = 0; s < symmetry_count; ++s) {
      if (image(s, set) == smallest) entry.symmetries |= 1U << s;
    }
    entry.row = set == smallest ? rows_.size() : mover_sets_[rank(smallest)].row;
    if (set == smallest) rows_.push_back(set);
    mover_sets_.push_back(entry);
  }
}

Points ReferenceIndex::image(int symmetry, Points points) const {
  Points result = 0;
  for (const Point point : Each(points)) result |= point_images_[symmetry][point];
  return result;
}

std::size_t ReferenceIndex::slot(Arrangement stones) const {
  for (Points& side : stones) side >>= first_point_;
  const MoverSet& mover = mover_sets_[rank(stones[0])];
  Points other = any_points;
  for (const int s : Each(mover.symmetries)) other = std::min(other, image(s, stones[1]));
  return mover.row * columns_.size() + rank(other, rows_[mover.row]);
}

ReferenceIndex::Arrangement ReferenceIndex::stones(std::size_t slot) const {
  const Points mover = rows_[slot / columns_.size()];
  Points other = columns_[slot % columns_.size()];
  for (const Point point : Each(mover)) other += other & ~(only(point) - 1);  // opens a gap there
  return {mover << first_point_, other << first_point_};
}

int ReferenceIndex::images(std::size_t slot) const {
  const Points mover = stones(slot)[0] >> first_point_;
  const Points other = stones(slot)[1] >> first_point_;
  int unchanged = 1;
  for (const int s : Members<int>(mover_sets_[rank(mover)].symmetries & ~1U)) {
    if (image(s, other) < other) return 0;
    if (image(s, other) == other) ++unchanged;
  }
  return static_cast<int>(point_images_.size()) / unchanged;
}

}  // namespace merels
