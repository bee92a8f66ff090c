// Works out the example of docs/internals/moves.md with the solver's code, and looks for each
// result there.
#include <algorithm>
#include <fstream>
#include <memory>
#include <sstream>
#include <string>
#include <vector>

#include "game/notation/notation.hpp"
#include "solver/moves/pull_lists.hpp"
#include "tests/support/catch.hpp"

namespace merels {
namespace {

// Checks that the page has these parts in a row. Any white space there counts as one space.
template <class... Parts>
void check_page_says(const Parts&... parts) {
  std::ifstream file(MERELS_DATA_DIR "/../docs/internals/moves.md");
  std::string page;
  for (std::string word; file >> word;) page += word + ' ';
  std::ostringstream expected;
  (expected << ... << parts);
  INFO("docs/internals/moves.md should say: " << expected.str());
  CHECK(page.find(expected.str()) != std::string::npos);
}

Stones example_before() { return {parse_points("d7,f6,c5,e4"), parse_points("a4,f4,d3,c3")}; }

Stones example_after() {
  return {example_before()[attacker] ^ parse_points("d7,a7"), example_before()[defender]};
}

TEST_CASE("the worked example's position is at the bit that the manual says", "[moves]") {
  check_page_says("(A) has d7, f6, c5 and e4, the defender (D) has a4, f4, d3 and c3");
  check_page_says("slides d7-a7");
  for (const Ring ring : {outer_ring, middle_ring, inner_ring}) {
    const Image image = Rings::get().image(on_ring(example_before(), ring));
    const Orbit& orbit = Rings::get().orbit(orbit_of(image));
    check_page_says(std::vector{"outer", "middle", "inner"}[ring], " | ", int{orbit.material},
                    " | ", int{orbit.rank}, " | ", image % 8, " |");
  }

  const Layout layout(standard_board, 4, 4);
  const Cell cell = layout.index().any_cell(example_before());
  const Matrix& matrix = layout.matrix(cell.matrix);
  const Layout::Extent& extent = layout.extent(cell.matrix);
  check_page_says("matrix ", int{cell.matrix}, " of the ", layout.matrix_count(), " ");
  check_page_says(matrix.rows, " rows and ", matrix.columns, " columns, and it starts at byte ",
                  extent.start, " ");
  check_page_says("row 8 * ", cell.row / 8, " + ", cell.row % 8, " = ", cell.row, " ");
  check_page_says("column 8 * ", cell.column / 8, " + ", cell.column % 8, " = ", cell.column, " ");
  check_page_says("8 * (", extent.start, " + ", cell.row / 8, " * ", extent.stride, " + ",
                  cell.column / 8, " * 8 + ", cell.row % 8, ") + ", cell.column % 8, " = ",
                  layout.bit(cell), " ");
  check_page_says("The band has ", extent.stride / tile_size, " tiles, and with AVX2 it takes ",
                  extent.stride / tile_size / tiles_per_vector, " loads");
  check_page_says("all its ", 8 * matrix.columns, " cells");
}

TEST_CASE("the worked example's slide is the band move that the manual says", "[moves]") {
  const Index index(standard_board, 4, 4);
  const Cell before = index.any_cell(example_before());
  const Cell after = index.any_cell(example_after());
  CHECK(after == Cell{before.matrix, after.row, before.column});
  check_page_says("from ", before.row, " to ", after.row, ", which is band ", after.row / 8,
                  ", byte ", after.row % 8, ".");

  const BandTables tables({});
  std::vector<int> shuffles;
  for (const MoveBatch& batch :
       tables.moves(outer_ring, index.matrices()[before.matrix].outer_material, attacker, forwards)
           .slides) {
    for (const BandMove& move : batch.moves) {
      if (move.before == before.row / 8 && move.after == after.row / 8) {
        shuffles.push_back(move.shuffle);
      }
    }
  }
  REQUIRE(shuffles.size() == 1);
  const ImageShuffle& shuffle = image_shuffles[shuffles[0]];
  CHECK(shuffle[before.row % 8] == after.row % 8);
  check_page_says("image ", int{shuffle[0]}, " of the orbit with rank ", after.row / 8, ".");
  check_page_says("from band ", before.row / 8, " to band ", after.row / 8, " with shuffle ",
                  shuffles[0], ",");
  std::string bytes;
  for (const Symmetry image : all_symmetries) bytes += ' ' + std::to_string(shuffle[image]);
  check_page_says("byte of the source tile", bytes);
}

TEST_CASE("the worked example's pull sets the bit that the manual says", "[moves]") {
  SolverContext context({}, choose_kernels(""), 1);
  TaskLoop tasks;
  const Layout& layout = context.layout({4, 4});
  const Cell before = layout.index().any_cell(example_before());
  const auto lost = std::make_shared<Plane>(
      context.uniform_plane(tasks, {4, 4}, CellWidth::bit, Uniformity::zeros));
  lost->set(layout.bit(example_after()));
  lost->set_uniformity(before.matrix, Uniformity::mixed);

  const PullList slides = quiet_moves(context.rules(), {4, 4, 0, 0}, attacker, lost);
  MovePass& move_pass = context.move_pass();
  move_pass.begin(layout, slides);
  const auto target = move_pass.compute(before.matrix, Finish::keep);
  std::vector<Cell> won;
  TileList list = {};
  layout.for_each_cell(before.matrix, context.kernels().bits.list_tiles(target, list),
                       [&](Cell cell) { won.push_back(cell); });

  CHECK(std::count(won.begin(), won.end(), before) == 1);
  check_page_says("source bit ", layout.bit(example_after()), " has set target bit ",
                  layout.bit(before), ".");
  check_page_says("back to row ", before.row, " and column ", before.column, ",");
  check_page_says("attacker on a4, b6, d5 and c3, and the defender on d1, d6, e4 and e3");
  CHECK(layout.index().stones(before) ==
        Stones{parse_points("a4,b6,d5,c3"), parse_points("d1,d6,e4,e3")});
}

}  // namespace
}  // namespace merels
