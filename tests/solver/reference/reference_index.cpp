#include "tests/solver/reference/reference_index.hpp"

#include <algorithm>

namespace merels {
namespace {

constexpr int symmetry_count = 16;

// The low two bits of a symmetry count quarter rotations. The next bit mirrors the board, and the
// highest exchanges the outer and the inner ring.
constexpr auto point_images = [] {
  std::array<std::array<Points, point_count>, symmetry_count> images = {};
  for (int symmetry = 0; symmetry < symmetry_count; ++symmetry) {
    for (const Point point : Each(all_points)) {
      const int ring = (symmetry & 8) != 0 ? 2 - point / ring_size : point / ring_size;
      const int place = (symmetry & 4) != 0 ? point_count - point : point;
      images[symmetry][point] = only(Point{ring_size * ring + (place + 2 * symmetry) % ring_size});
    }
  }
  return images;
}();

// Pascal's triangle: choose[n][k].
constexpr auto choose = [] {
  std::array<std::array<std::uint32_t, point_count + 1>, point_count + 1> ways = {};
  for (int n = 0; n <= point_count; ++n) {
    ways[n][0] = 1;
    for (int k = 1; k <= n; ++k) ways[n][k] = ways[n - 1][k - 1] + ways[n - 1][k];
  }
  return ways;
}();

Points image(int symmetry, Points points) {
  Points result = 0;
  for (const Point point : Each(points)) result |= point_images[symmetry][point];
  return result;
}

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

ReferenceIndex::ReferenceIndex(int mover_stones, int other_stones)
    : columns_(sets_of(other_stones, point_count - mover_stones)) {
  for (const Points set : sets_of(mover_stones, point_count)) {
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

std::size_t ReferenceIndex::slot(Arrangement stones) const {
  const MoverSet& mover = mover_sets_[rank(stones[0])];
  Points other = all_points;
  for (const int s : Each(mover.symmetries)) other = std::min(other, image(s, stones[1]));
  return mover.row * columns_.size() + rank(other, rows_[mover.row]);
}

ReferenceIndex::Arrangement ReferenceIndex::stones(std::size_t slot) const {
  const Points mover = rows_[slot / columns_.size()];
  Points other = columns_[slot % columns_.size()];
  for (const Point point : Each(mover)) other += other & ~(only(point) - 1);  // opens a gap there
  return {mover, other};
}

int ReferenceIndex::images(std::size_t slot) const {
  const auto [mover, other] = stones(slot);
  int unchanged = 1;
  for (const int s : Members<int>(mover_sets_[rank(mover)].symmetries & ~1U)) {
    if (image(s, other) < other) return 0;
    if (image(s, other) == other) ++unchanged;
  }
  return symmetry_count / unchanged;
}

}  // namespace merels
