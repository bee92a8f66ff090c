// Compares the boards' bit tricks with their lines, written out.
#include "game/board.hpp"

#include <random>
#include <set>

#include "game/rules.hpp"
#include "system/text.hpp"
#include "tests/support/catch.hpp"

namespace merels {
namespace {

struct WrittenBoard {
  std::set<Points> links;
  std::set<Points> mills;
  Points points = 0;

  explicit WrittenBoard(const std::string& lines) {
    for (const std::string_view line : words(lines)) {
      std::vector<Points> run;
      for (const std::string_view name : words(line, "-")) {
        run.push_back(
            Points{1} << (std::ranges::find(names_of_points, name) - names_of_points.begin()));
        points |= run.back();
      }
      links.insert(run[0] | run[1]);
      if (run.size() == 2) continue;
      links.insert(run[1] | run[2]);
      mills.insert(run[0] | run[1] | run[2]);
    }
  }
};

WrittenBoard written_board(std::string_view name) {
  const std::string inner = "c5-d5-e5 e5-e4-e3 e3-d3-c3 c3-c4-c5 ";
  const std::string two_rings = inner + "b6-d6-f6 f6-f4-f2 f2-d2-b2 b2-b4-b6 ";
  const std::string nine =
      two_rings + "a7-d7-g7 g7-g4-g1 g1-d1-a1 a1-a4-a7 d7-d6-d5 g4-f4-e4 d1-d2-d3 a4-b4-c4 ";
  const std::string diagonals = "a7-b6-c5 g7-f6-e5 g1-f2-e3 a1-b2-c3 ";
  const std::string cross = "d5-d4-d3 c4-d4-e4 ";
  const std::string inwards = "d6-d5-d4 f4-e4-d4 d2-d3-d4 b4-c4-d4 ";
  if (name == "three") return WrittenBoard(inner + cross + "c5-d4-e3 e5-d4-c3");
  if (name == "six") return WrittenBoard(two_rings + "d6-d5 f4-e4 d2-d3 b4-c4");
  if (name == "seven") return WrittenBoard(two_rings + cross + inwards);
  if (name == "cross") return WrittenBoard(nine + diagonals + cross);
  if (name == "sesotho") return WrittenBoard(nine + cross + inwards + "a7-b6 g7-f6 g1-f2 a1-b2");
  return WrittenBoard(name == "nine" ? nine : nine + diagonals);
}

void check_stones(const Board& board, const WrittenBoard& written, Points stones, Points empty) {
  Points neighbours = 0;
  int slides = 0;
  for (const Points link : written.links) {
    for (const Point end : Each(link & stones)) neighbours |= link ^ only(end);
    if ((link & stones) != 0 && (link & empty) != 0) ++slides;
  }
  Points in_mills = 0;
  Points mill_points = 0;
  std::array<int, most_points> mills_through = {};
  for (const Points mill : written.mills) {
    if (count(mill & stones) == 2) mill_points |= mill & ~stones;
    if ((mill & ~stones) != 0) continue;
    in_mills |= mill;
    for (const Point point : Each(mill)) ++mills_through.at(point);
  }
  REQUIRE(board.neighbours(stones) == neighbours);
  REQUIRE(board.slides(stones, empty) == slides);
  REQUIRE(board.in_mills(stones) == in_mills);
  REQUIRE((board.mill_points(stones) & ~stones) == mill_points);
  for (const Point point : Each(stones)) {
    REQUIRE(board.mills_through(stones, point) == mills_through.at(point));
  }
}

TEST_CASE("each board has its points, links and mills") {
  const int number = GENERATE(range(0, static_cast<int>(named_boards.size()) + 1));
  const auto [name, board] = number < std::ssize(named_boards)
                                 ? named_boards.at(number)
                                 : NamedBoard{"diagonals", board_with_diagonals};
  INFO(name);
  const WrittenBoard written = written_board(name);
  const auto as_set = [](const std::vector<Points>& list) {
    return std::set(list.begin(), list.end());
  };
  CHECK(board.points() == written.points);
  CHECK(as_set(board.links()) == written.links);
  CHECK(as_set(board.mills()) == written.mills);
  CHECK(board.mills().size() == written.mills.size());

  std::mt19937 random(1);
  for (int i = 0; i < 200; ++i) {
    const Points stones = random() & board.points();
    check_stones(board, written, stones, random() & board.points() & ~stones);
  }
}

}  // namespace
}  // namespace merels
