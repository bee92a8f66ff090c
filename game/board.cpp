#include "game/board.hpp"

namespace merels {

std::vector<Points> Board::links() const {
  std::vector<Points> list;
  for (const Point one : Each(points_)) {
    for (const Point other : Each(neighbours(only(one)))) {
      if (one < other) list.push_back(only(one) | only(other));
    }
  }
  return list;
}

// A mill is two links that meet at its middle point.
std::vector<Points> Board::mills() const {
  std::vector<Points> list;
  for (const Point middle : Each(points_)) {
    for (const Point one : Each(neighbours(only(middle)))) {
      for (const Point other : Each(neighbours(only(middle)))) {
        const Points line = only(one) | only(middle) | only(other);
        if (one < other && in_mills(line) != 0) list.push_back(line);
      }
    }
  }
  return list;
}

}  // namespace merels
