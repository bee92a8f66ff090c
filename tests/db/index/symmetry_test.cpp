// The key that identifies a position up to symmetry.
#include "db/index/symmetry.hpp"

#include <set>

#include "db/index/index.hpp"
#include "game/notation/notation.hpp"
#include "study/search/sample/random_positions.hpp"
#include "tests/support/catch.hpp"

namespace merels {
namespace {

TEST_CASE("the board's symmetries move each point as those of a ring do") {
  for (const Symmetry symmetry : all_symmetries) {
    for (const Point point : Each(ring_points)) {
      const Point across{(2 - point / ring_size) * ring_size + point % ring_size};
      REQUIRE(image_of(standard_board, symmetry, only(point)) == mapped(symmetry, only(point)));
      REQUIRE(image_of(standard_board, image_count + symmetry, only(point)) ==
              mapped(symmetry, only(across)));
    }
  }
}

TEST_CASE("a key is the same for every image, colour and no-progress count") {
  RandomPositions random;
  for (const Subspace& subspace : subspaces(Rules())) {
    const Position position = random.next(subspace);
    for (int symmetry = 0; symmetry < most_symmetries; ++symmetry) {
      Position equal_image = position;
      equal_image.stones = image_of(standard_board, symmetry, position.stones);
      equal_image.quiet_plies = symmetry;
      REQUIRE(symmetry_key(standard_board, equal_image) == symmetry_key(standard_board, position));
      REQUIRE(symmetry_key(standard_board, with_colours_exchanged(equal_image)) ==
              symmetry_key(standard_board, position));
    }
  }
}

TEST_CASE("keys tell apart what the index tells apart, and hands and pending captures") {
  const Board board =
      named_boards.at(GENERATE(board_named("nine"), board_named("six"), board_named("seven")))
          .board;
  const Index index(board, 3, 2);
  std::set<std::uint64_t> keys;
  std::size_t classes = 0;
  for (Slot slot = 0; slot < index.size(); ++slot) {
    const Stones stones = index.stones(slot);
    classes += index.slot(stones) == slot ? 1 : 0;
    for (const Position& position :
         {Position{stones, {1, 2}}, Position{stones, {2, 1}}, Position{stones, {1, 2}, white, 1}}) {
      keys.insert(symmetry_key(board, position));
    }
  }
  CHECK(classes == class_count(board, {3, 2, 1, 2}));
  CHECK(keys.size() == 3 * classes);
}

TEST_CASE("keys are as the manual defines them") {
  const Position start = start_position(Rules());
  CHECK(symmetry_key(standard_board, start) == 0xB8D4D58289EF8570);
  CHECK(symmetry_key(standard_board, play_moves(Rules(), start, "c5")) == 0x4F3D2A3A00AC2490);
}

}  // namespace
}  // namespace merels
