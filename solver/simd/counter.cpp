#include "solver/simd/counter.hpp"

#include <algorithm>

#include "db/table/table.hpp"

namespace merels {
namespace {

SymmetrySet symmetries_of(const Matrix& matrix) {
  return Rings::get().orbit(matrix.middle).symmetries;
}

bool same_state(MaterialId material, Image a, Image b) {
  return Rings::get().state(material, a) == Rings::get().state(material, b);
}

template <class Visit>
void for_each_image(const std::uint8_t* images, int count, Visit visit) {
  for (int orbit = 0; orbit < count / image_count; ++orbit) {
    for (const Symmetry symmetry : EachSymmetry(images[orbit]))
      visit(image_count * orbit + symmetry);
  }
}

}  // namespace

void ByteHistogram::add_distinct(ByteSpan cells, std::uint64_t weight) {
  for (; cells.size() >= distinct_.size(); cells = cells.subspan(distinct_.size())) {
    for (std::size_t i = 0; i < distinct_.size(); ++i) distinct_[i][cells[i]] += weight;
  }
  for (std::size_t i = 0; i < cells.size(); ++i) distinct_[i][cells[i]] += weight;
}

void ByteHistogram::add_fixed(ByteSpan cells, std::uint64_t weight) {
  for (const std::uint8_t cell : cells) fixed_[cell] += weight;
}

BurnsideSum ByteHistogram::count_of(std::uint8_t byte) const {
  std::uint64_t positions = 0;
  for (const auto& table : distinct_) positions += table[byte];
  return {positions, fixed_[byte]};
}

Counter::Counter(const Board& board, const Kernels& kernels)
    : board_(board), kernels_(kernels), fixed_(Rings::material_count) {
  for (const OrbitId number : NumbersBelow<OrbitId>(Rings::orbit_count)) {
    const Orbit& orbit = Rings::get().orbit(number);
    for (const Symmetry symmetry : all_symmetries) {
      for (const Symmetry image : EachSymmetry(orbit.distinct)) {
        if (contains(orbit.equal_images[image], compose(symmetry, image))) {
          fixed_[orbit.material][symmetry][orbit.rank] |= 1 << image;
        }
      }
    }
  }
}

std::uint64_t Counter::weight_of(const Matrix& matrix) const {
  return index_symmetry_count(board_) / count(symmetries_of(matrix)) /
         (matrix.is_own_transpose ? 2 : 1);
}

// Visits the cells that are left in place by a symmetry t together with the exchange of two rings.
// In such a cell, the inner ring is t of the other ring, and applying t twice leaves that as it is.
template <class Visit>
void Counter::for_each_cell_fixed_by_exchange(const Matrix& matrix, Visit visit) const {
  const Orbit& middle = Rings::get().orbit(matrix.middle);
  if (board_.exchanged_ring() == middle_ring && matrix.inner_material == middle.material) {
    for (const Symmetry symmetry : all_symmetries) {
      if (!contains(middle.symmetries, compose(symmetry, symmetry))) continue;
      visit(0, image_count * middle.rank + symmetry);
    }
  }
  if (!matrix.is_own_transpose) return;
  for (const Symmetry symmetry : EachSymmetry(symmetries_of(matrix))) {
    for_each_image(fixed_[matrix.outer_material][compose(symmetry, symmetry)].data(), matrix.rows,
                   [&](Image row) { visit(row, map_image(symmetry, row)); });
  }
}

BurnsideSum Counter::count_bits(const Matrix& matrix, ConstTiles bits) const {
  const auto fixed_by = [&](Symmetry symmetry) {
    return kernels_.bits.count(bits, fixed_[matrix.outer_material][symmetry].data(),
                               fixed_[matrix.inner_material][symmetry].data());
  };
  std::uint64_t fixed = 0;
  for (const Symmetry symmetry : EachSymmetry(without_identity(symmetries_of(matrix))))
    fixed += fixed_by(symmetry);
  for_each_cell_fixed_by_exchange(
      matrix, [&](Image row, Image column) { fixed += bits.byte(row, column) >> column % 8 & 1; });
  return {weight_of(matrix) * fixed_by(identity), weight_of(matrix) * fixed};
}

BurnsideSum Counter::count_all(const Matrix& matrix) const {
  const auto size = [&](MaterialId material, Symmetry symmetry) {
    return count_marks(fixed_[material][symmetry]);
  };
  const auto fixed_by = [&](Symmetry symmetry) {
    return size(matrix.outer_material, symmetry) * size(matrix.inner_material, symmetry);
  };
  std::uint64_t fixed = 0;
  for (const Symmetry symmetry : EachSymmetry(without_identity(symmetries_of(matrix))))
    fixed += fixed_by(symmetry);
  for_each_cell_fixed_by_exchange(matrix, [&](Image, Image) { ++fixed; });
  return {weight_of(matrix) * fixed_by(identity), weight_of(matrix) * fixed};
}

int Counter::count_bytes(const Matrix& matrix, ConstTiles bytes, std::uint8_t flip,
                         ByteHistogram& histogram) const {
  const std::uint64_t weight = weight_of(matrix);
  std::array<std::uint8_t, 8 * widest_band> buffer;  // NOLINT(*-member-init): written before read
  const auto fixed_by = [&](Symmetry symmetry, int band) {
    const ImageSet rows = fixed_[matrix.outer_material][symmetry][band];
    if (rows == 0) return ByteSpan();
    const auto columns =
        std::span(fixed_[matrix.inner_material][symmetry]).first(matrix.columns / image_count);
    return ByteSpan(buffer).first(
        kernels_.bytes.select(bytes.band(band), 255 ^ flip, rows, columns, buffer.data()));
  };

  int greatest = -1;
  for (int band = 0; band < bytes.bands; ++band) {
    const ByteSpan distinct = fixed_by(identity, band);
    if (distinct.empty()) continue;
    histogram.add_distinct(distinct, weight);
    std::uint8_t most = 0;
    for (const std::uint8_t cell : distinct) most = std::max<std::uint8_t>(most, cell ^ flip);
    greatest = std::max<int>(greatest, most);
    for (const Symmetry symmetry : EachSymmetry(without_identity(symmetries_of(matrix))))
      histogram.add_fixed(fixed_by(symmetry, band), weight);
  }
  for_each_cell_fixed_by_exchange(matrix, [&](Image row, Image column) {
    const std::uint8_t& cell = byte_cell(bytes, row, column);
    if ((cell ^ flip) != 255) histogram.add_fixed({&cell, 1}, weight);
  });
  return greatest;
}

BurnsideSum Counter::count_cell(const Matrix& matrix, Cell cell) const {
  std::uint64_t others = 0;  // the members of G, besides the identity, that leave the cell in place
  for (const Symmetry symmetry : EachSymmetry(symmetries_of(matrix))) {
    const auto fixed_as = [&](Image row, Image column) {
      return same_state(matrix.outer_material, map_image(symmetry, row), cell.row) &&
             same_state(matrix.inner_material, map_image(symmetry, column), cell.column);
    };
    if (symmetry != identity && fixed_as(cell.row, cell.column)) ++others;
    if (matrix.is_own_transpose && fixed_as(cell.column, cell.row)) ++others;
  }
  const std::uint64_t positions = index_symmetry_count(board_) / (1 + others);
  if (board_.exchanged_ring() == middle_ring) {
    for_each_cell_fixed_by_exchange(matrix, [&](Image, Image column) {
      if (same_state(matrix.inner_material, column, cell.column)) ++others;
    });
  }
  return {positions, positions * others};
}

}  // namespace merels
