// Ring states, the perfect hash and the subspaces that it numbers.
#include "db/index/index.hpp"

#include <algorithm>
#include <set>

#include "db/index/slot_finder.hpp"
#include "db/index/subspace.hpp"
#include "db/index/symmetry.hpp"
#include "study/search/sample/random_positions.hpp"
#include "tests/solver/reference/reference_index.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/files.hpp"

namespace merels {
namespace {

Board each_board() {
  const int number = GENERATE(range(0, static_cast<int>(named_boards.size())));
  return named_boards.at(number).board;
}

Stones board_image(const Board& board, int symmetry, Stones stones) {
  for (Points& side : stones) side = mapped(Symmetry{symmetry % image_count}, side);
  if (symmetry < image_count) return stones;
  std::array rings = {on_ring(stones, outer_ring), on_ring(stones, middle_ring),
                      on_ring(stones, inner_ring)};
  std::swap(rings[board.exchanged_ring()], rings[inner_ring]);
  return join_rings(rings[outer_ring], rings[middle_ring], rings[inner_ring], empty_centre);
}

Stones smallest_image(const Board& board, Stones stones) {
  Stones smallest = stones;
  for (int s = 1; s < board.symmetry_count(); ++s)
    smallest = std::min(smallest, board_image(board, s, stones));
  return smallest;
}

bool fits(const Board& board, const Subspace& subspace) {
  return subspace.mover_board + subspace.other_board <= board.point_count();
}

TEST_CASE("the eight symmetries form the group of the square") {
  constexpr Points lopsided = 0b1011;
  std::set<Points> images;
  for (const Symmetry a : all_symmetries) {
    images.insert(mapped(a, lopsided));
    CHECK(compose(a, inverse(a)) == 0);
    for (const Symmetry b : all_symmetries) {
      CHECK(mapped(compose(a, b), lopsided) == mapped(a, mapped(b, lopsided)));
    }
  }
  CHECK(images.size() == image_count);
}

TEST_CASE("a board's symmetries keep lines and mills") {
  const Board board = each_board();
  RandomPositions random(1, board);
  for (int i = 0; i < 100; ++i) {
    const Stones stones = random.next({2, board.point_count() / 2}).stones;
    for (int s = 0; s < board.symmetry_count(); ++s) {
      const Stones other = board_image(board, s, stones);
      REQUIRE(board_image(board, s, {board.neighbours(stones[0]), board.in_mills(stones[1])}) ==
              Stones{board.neighbours(other[0]), board.in_mills(other[1])});
    }
  }
}

TEST_CASE("images hold the states of the picture in rings.hpp") {
  const Rings& rings = Rings::get();
  const Image first = rings.image({only(Point{0}), only(Point{1})});
  REQUIRE(first % image_count == 0);
  const std::array<std::array<int, 2>, image_count> points = {
      {{0, 1}, {2, 3}, {4, 5}, {6, 7}, {0, 7}, {2, 1}, {4, 3}, {6, 5}}};
  for (const Symmetry symmetry : all_symmetries) {
    CHECK(rings.state(first + symmetry) ==
          Stones{only(Point{points[symmetry][0]}), only(Point{points[symmetry][1]})});
  }
}

TEST_CASE("every ring state has a first image, and symmetries keep it within its orbit") {
  const Rings& rings = Rings::get();
  std::set<Stones> states;
  for (Image image = 0; image < image_count * Rings::orbit_count; ++image) {
    const Stones state = rings.state(image);
    const Orbit& orbit = rings.orbit(orbit_of(image));
    const bool first = states.insert(state).second;
    REQUIRE((rings.image(state) == image) == first);
    REQUIRE(contains(orbit.distinct, symmetry_of(image)) == first);
    REQUIRE(orbit.material == rings.material_with(count(state[attacker]), count(state[defender])));
    REQUIRE(rings.material(MaterialId{orbit.material}).first_orbit + orbit.rank ==
            image / image_count);
    for (const Symmetry symmetry : all_symmetries) {
      REQUIRE(rings.state(map_image(symmetry, image)) ==
              board_image(standard_board, symmetry, state));
      REQUIRE(contains(orbit.equal_images[image % image_count], symmetry) ==
              (rings.state(image - image % image_count + symmetry) == state));
    }
  }
  CHECK(states.size() == 6561);
  for (int material = 1; material < Rings::material_count; ++material) {
    CHECK(rings.material(MaterialId{material - 1}).orbits <=
          rings.material(MaterialId{material}).orbits);
  }
  CHECK(rings.material(MaterialId{Rings::material_count - 1}).orbits == Rings::widest_material);
}

TEST_CASE("the worked example in index.hpp gives its slot") {
  const Index index(standard_board, 2, 1);
  const Stones stones = {only(Point{3}) | only(Point{20}), only(Point{10})};  // g4 e3, and f6
  const Cell cell = {MatrixId{4}, 8, 1};
  const Matrix& matrix = index.matrices()[cell.matrix];
  CHECK(matrix.first_slot == 464);
  CHECK(std::ranges::equal(Index::stored_rows(matrix), std::array{0, 1, 2, 8, 9}));
  CHECK(index.canonical_cell(cell) == Cell{MatrixId{4}, 1, 8});
  CHECK(index.slot(stones) == 488);
  CHECK(index.slot(cell) == 513);
}

TEST_CASE("the slot for a lookup shows an image of its position") {
  const Board board = each_board();
  const Subspace subspace = GENERATE(Subspace{0, 0}, Subspace{2, 2}, Subspace{3, 3}, Subspace{8, 7},
                                     Subspace{8, 8}, Subspace{1, 9}, Subspace{12, 12});
  if (!fits(board, subspace)) return;
  const Index index(board, subspace.mover_board, subspace.other_board);
  const SlotFinder finder(board, subspace.mover_board, subspace.other_board);
  REQUIRE(finder.size() == index.size());
  int wrong = 0;
  for (Slot slot = 0; slot < index.size(); slot += 1 + index.size() / 5000) {
    const Stones stones = index.stones(slot);
    for (int symmetry = 0; symmetry < board.symmetry_count(); ++symmetry) {
      const Stones found = index.stones(finder.slot(image_of(board, symmetry, stones)));
      wrong += index.slot(found) == index.slot(stones) ? 0 : 1;
    }
  }
  CHECK(wrong == 0);
}

TEST_CASE("each symmetry class has exactly one slot that is not padding") {
  const Board board = each_board();
  const Subspace subspace = GENERATE(Subspace{0, 0}, Subspace{1, 0}, Subspace{0, 4}, Subspace{2, 2},
                                     Subspace{3, 3}, Subspace{2, 4}, Subspace{22, 2});
  INFO(to_string(subspace));
  if (!fits(board, subspace)) return;
  const Index index(board, subspace.mover_board, subspace.other_board);
  CHECK(index.size() == SlotFinder(board, subspace.mover_board, subspace.other_board).size());

  // The reference solver's numbering tells the classes apart, and knows their sizes.
  const ReferenceIndex classes(board, subspace.mover_board, subspace.other_board);
  std::vector<int> slots_of_class(classes.size());
  std::uint64_t positions = 0;
  int misplaced = 0;
  for (Slot slot = 0; slot < index.size(); ++slot) {
    const Stones stones = index.stones(slot);
    if (subspace_of({stones}) != subspace || index.slot(index.cell(slot)) != slot) ++misplaced;
    if (index.slot(stones) != slot) continue;
    ++slots_of_class.at(classes.slot(stones));
    positions += classes.images(classes.slot(stones));
  }
  CHECK(misplaced == 0);
  CHECK(*std::max_element(slots_of_class.begin(), slots_of_class.end()) == 1);
  CHECK(positions == position_count(board, subspace));
  if (subspace.mover_board > most_stones) return;
  CHECK(class_count(board, subspace) ==
        static_cast<std::uint64_t>(std::ranges::count(slots_of_class, 1)));
}

TEST_CASE("all images share a slot, which gives one of them back") {
  const Board board = each_board();
  RandomPositions random(1, board);
  for (int attackers = 0; attackers <= most_stones; ++attackers) {
    for (int defenders = 0; defenders <= most_stones && fits(board, {attackers, defenders});
         ++defenders) {
      INFO(attackers << " against " << defenders);
      const Index index(board, attackers, defenders);
      for (int i = 0; i < 100; ++i) {
        const Stones stones = random.next({attackers, defenders}).stones;
        const Slot slot = index.slot(stones);
        std::set<Slot> slots;
        for (int s = 0; s < board.symmetry_count(); ++s)
          slots.insert(index.slot(board_image(board, s, stones)));
        REQUIRE(slots.size() == 1);
        REQUIRE(slot < index.size());
        REQUIRE(smallest_image(board, index.stones(slot)) == smallest_image(board, stones));
      }
    }
  }
}

TEST_CASE("an index can have over 2^16 matrices and 2^31 slots") {
  const Board& board = named_boards[board_named("sesotho")].board;
  const Index index(board, 8, 8);
  REQUIRE(index.matrices().size() > 1 << 16);
  REQUIRE(index.size() > Slot{1} << 31);
  int wrong = 0;
  for (int number = 0; const Matrix& matrix : index.matrices()) {
    if (index.any_cell(index.stones(matrix.first_slot)).matrix != number++) ++wrong;
  }
  CHECK(wrong == 0);
}

TEST_CASE("the subspaces are those of the known counts, in order") {
  const bool standard = GENERATE(true, false);
  const auto rows = data_rows(standard ? "standard-counts.csv" : "no-flying-5-counts.csv");
  const auto list = subspaces(standard ? Rules() : Rules{.stones = {5, 5}, .flying = Flying::no});
  REQUIRE(list.size() == rows.size());
  for (std::size_t i = 0; i < list.size(); ++i) {
    const std::vector<std::string>& row = rows[i];
    CHECK(to_string(list[i]) == row[0] + "-" + row[1] + "-" + row[2] + "-" + row[3]);
    CHECK(position_count(standard_board, list[i]) ==
          std::stoull(row[4]) + std::stoull(row[5]) + std::stoull(row[6]));
  }
}

TEST_CASE("successors are subspaces of the game, and cover every legal move") {
  const Rules rules =
      GENERATE(Rules{}, parse_rules("morabaraba"), parse_rules("seven-mens --double-mill two"),
               Rules{.stones = {4, 8}, .mill_stones = MillStones::never},
               Rules{.stones = {7, 6},
                     .double_mill_takes_two = true,
                     .diagonals = true,
                     .move_while_placing = true});
  const std::vector<Subspace> list = subspaces(rules);
  const std::set<Subspace> all(list.begin(), list.end());
  RandomPositions random(1, rules.board());
  for (const Subspace& subspace : list) {
    INFO(describe(rules) << ", " << to_string(subspace));
    const std::vector<Subspace> next = successors(rules, subspace);
    const std::set<Subspace> listed(next.begin(), next.end());
    std::set<Subspace> reached;
    for (int i = 0; i < 100; ++i) {
      const Position position = random.next(subspace);
      for (const Move& move : legal_moves(rules, position)) {
        const Subspace after = subspace_of(play(position, move));
        if (!after.game_over()) reached.insert(after);
      }
    }
    REQUIRE(std::includes(listed.begin(), listed.end(), reached.begin(), reached.end()));
    REQUIRE(std::includes(all.begin(), all.end(), listed.begin(), listed.end()));
  }
}

}  // namespace
}  // namespace merels
