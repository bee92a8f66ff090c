// Tests where cells lie in a plane, and what a plane knows about its matrices.
#include "solver/planes/layout.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <stdexcept>
#include <utility>
#include <vector>

#include "solver/planes/plane.hpp"
#include "solver/simd/kernels.hpp"
#include "tests/support/catch.hpp"

namespace merels {
namespace {

TEST_CASE("matrices are aligned, do not overlap, and fill the plane", "[layout]") {
  const Layout layout(standard_board, 4, 3);
  std::size_t end = 0;
  for (const MatrixId matrix : NumbersBelow<MatrixId>(layout.matrix_count())) {
    const Layout::Extent& extent = layout.extent(matrix);
    REQUIRE(extent.start == end);
    REQUIRE(8 * extent.bands == layout.matrix(matrix).rows);
    REQUIRE(extent.stride >= layout.matrix(matrix).columns);
    end += (std::size_t{extent.bands} * extent.stride + 63) / 64 * 64;
  }
  CHECK(layout.size() == end);
  CHECK(Layout::size_for(standard_board, 4, 3) == end);
}

TEST_CASE("the band widths are just those that the materials have", "[layout]") {
  std::set<int> widths;
  for (const MaterialId material : NumbersBelow<MaterialId>(Rings::material_count)) {
    widths.insert(padded(Rings::get().material(material).orbits));
  }
  const auto as_set = []<int... each>(std::integer_sequence<int, each...>) {
    return std::set{each...};
  };
  CHECK(widths == as_set(BandWidths()));
}

TEST_CASE("a visiting order has every matrix once", "[layout]") {
  const Layout layout(standard_board, 4, 3);
  const auto order = layout.visiting_order(GENERATE(attacker, defender));
  const std::set<int> matrices(order.begin(), order.end());
  CHECK(std::ssize(order) == layout.matrix_count());
  CHECK(matrices.size() == order.size());
  CHECK(*matrices.rbegin() == layout.matrix_count() - 1);
}

TEST_CASE("a position's copies are just the cells that show it, padding included", "[layout]") {
  const Layout layout(standard_board, 2, 1);
  const Index& index = layout.index();
  for (const MatrixId matrix : NumbersBelow<MatrixId>(layout.matrix_count())) {
    const int columns = layout.matrix(matrix).columns;
    std::map<Cell, std::set<Cell>> by_position;
    for (Image row = 0; row < layout.matrix(matrix).rows; ++row) {
      for (Image column = 0; column < layout.extent(matrix).stride; ++column) {
        const Image shown = std::min(column, columns - 8 + column % 8);
        by_position[index.canonical_cell({matrix, row, shown})].insert({matrix, row, column});
      }
    }
    for (const auto& [canonical, cells] : by_position) {
      std::set<Cell> copies;
      layout.for_each_copy(canonical, [&](Cell copy) { copies.insert(copy); });
      REQUIRE(copies == cells);
    }
  }
}

TEST_CASE("a cell's bit leads back to the cell, unless it is padding", "[layout]") {
  const Layout layout(standard_board, 2, 1);
  const BitKernels& kernels = GENERATE(from_range(available_kernels()))->bits;
  TileList list = {};
  PagePool pool;
  Plane plane(pool, layout, CellWidth::bit);
  for (const MatrixId matrix : NumbersBelow<MatrixId>(layout.matrix_count())) {
    plane.make_uniform(matrix, Uniformity::zeros);
    for (Image column = 0; column < layout.extent(matrix).stride; ++column) {
      const Cell cell = {matrix, 5 * column % layout.matrix(matrix).rows, column};
      plane.set(layout.bit(cell));
      std::vector<Cell> found;
      layout.for_each_cell(matrix, kernels.list_tiles(plane.bits(matrix), list),
                           [&](Cell set) { found.push_back(set); });
      REQUIRE(found == std::vector<Cell>(column < layout.matrix(matrix).columns ? 1 : 0, cell));
      REQUIRE(plane.clear(layout.bit(cell)));
      REQUIRE(!plane.clear(layout.bit(cell)));
    }
  }
}

TEST_CASE("one different bit in the last byte makes a matrix mixed", "[layout]") {
  const CellWidth cell_width = GENERATE(CellWidth::bit, CellWidth::byte);
  const Uniformity uniformity = GENERATE(Uniformity::zeros, Uniformity::ones);
  const Layout layout(standard_board, 2, 1);
  const MatrixId matrix{3};
  PagePool pool;
  Plane plane(pool, layout, cell_width);
  plane.make_uniform(matrix, uniformity);
  plane.update_uniformity(matrix);
  CHECK(plane.uniformity(matrix) == uniformity);

  const Tiles tiles = plane.tiles(matrix);
  tiles.band(tiles.bands - 1)[tiles.stride - 1] ^= 1;
  plane.update_uniformity(matrix);
  CHECK(plane.uniformity(matrix) == Uniformity::mixed);
  CHECK_THROWS_AS(plane.make_uniform(matrix, Uniformity::mixed), std::logic_error);
}

TEST_CASE("a plane can have over 2^32 bits") {
  const Layout layout(named_boards[board_named("sesotho")].board, 8, 8);
  const MatrixId last{layout.matrix_count() - 1};
  CHECK(layout.bit(Cell{last, 0, 0}) == Bit{8} * layout.extent(last).start);
  CHECK(layout.bit(Cell{last, 0, 0}) > Bit{1} << 32);
}

}  // namespace
}  // namespace merels
