#include "db/verify/position_counts.hpp"

#include "db/verify/rows/row_kernels.hpp"

namespace merels::verification {
namespace {

// Whether two images of one orbit are equal.
bool same_state(MaterialId material, Image a, Image b) {
  return contains(Rings::get().orbit(material, a).equal_images[a % image_count], symmetry_of(b));
}

bool is_distinct(MaterialId material, Image image) {
  return contains(Rings::get().orbit(material, image).distinct, symmetry_of(image));
}

// What counting needs to know of the columns for one material on the inner ring.
struct MaterialColumns {
  ColumnSet distinct = {};
  // For each symmetry, the distinct columns that it leaves unchanged.
  std::array<std::vector<Image>, image_count> unchanged = {};
};

const MaterialColumns& columns_of(MaterialId wanted) {
  static const auto table = [] {
    std::array<MaterialColumns, Rings::material_count> all;
    for (const MaterialId material : NumbersBelow<MaterialId>(Rings::material_count)) {
      const int columns = image_count * Rings::get().material(material).orbits;
      for (Image column = 0; column < columns; ++column) {
        if (!is_distinct(material, column)) continue;
        all[material].distinct[column / image_count] |= only(symmetry_of(column));
        for (const Symmetry symmetry : all_symmetries) {
          if (!same_state(material, column, map_image(symmetry, column))) continue;
          all[material].unchanged[symmetry].push_back(column);
        }
      }
    }
    return all;
  }();
  return table[wanted];
}

}  // namespace

void list_rows(const Board& board, const Matrix& matrix, std::vector<WeightedRow>& rows) {
  const SymmetrySet other_symmetries =
      without_identity(Rings::get().orbit(matrix.middle).symmetries);
  // Where the index exchanges rings, a matrix also stands for its transpose.
  const int images = matrix.is_own_transpose ? image_count : index_symmetry_count(board);
  const auto stored = Index::stored_rows(matrix);
  rows.resize(stored.size());
  Slot slot = matrix.first_slot;
  for (WeightedRow* row = rows.data(); const Image image : stored) {
    SymmetrySet symmetries = only(identity);
    int weight = images;
    for (const Symmetry symmetry : EachSymmetry(other_symmetries)) {
      if (!same_state(matrix.outer_material, image, map_image(symmetry, image))) continue;
      symmetries |= only(symmetry);
      weight = images / count(symmetries);
    }
    *row++ = {slot, image, symmetries, static_cast<std::uint64_t>(weight)};
    slot += matrix.columns;
  }
}

const ColumnSet& distinct_columns(MaterialId material) { return columns_of(material).distinct; }

std::uint64_t count_positions(const Matrix& matrix, const std::vector<WeightedRow>& rows,
                              const std::uint8_t* bits) {
  const ColumnSet& distinct = distinct_columns(matrix.inner_material);
  std::uint64_t positions = 0;
  const int width = matrix.columns / 8;
  for_each_run(rows, [&](std::ptrdiff_t first, int length, std::uint64_t weight) {
    positions += weight * row_kernels().count(bits + first * width, width, length, distinct.data());
  });
  return positions;
}

std::uint64_t all_positions(const Matrix& matrix, const std::vector<WeightedRow>& rows) {
  std::uint64_t weights = 0;
  for (const WeightedRow& row : rows) weights += row.weight;
  return weights * columns_of(matrix.inner_material).unchanged[identity].size();
}

void list_symmetric_columns(const Board& board, const Matrix& matrix, const WeightedRow& row,
                            std::vector<Image>& columns) {
  const Rings& rings = Rings::get();
  const MaterialId material = matrix.inner_material;
  columns.clear();
  for (const Symmetry symmetry : EachSymmetry(without_identity(row.symmetries))) {
    const std::vector<Image>& unchanged = columns_of(material).unchanged[symmetry];
    columns.insert(columns.end(), unchanged.begin(), unchanged.end());
  }
  if (!has_exchangeable_rings(board, matrix)) return;

  // A position can also be unchanged by a symmetry that exchanges the inner ring with another. That
  // symmetry must map each of those rings onto the other, and keep the third, if there is one.
  const Image first_image = image_count * rings.material(material).first_orbit;
  const Image exchanged =
      matrix.is_own_transpose ? row.image : image_count * matrix.middle - first_image;
  const SymmetrySet keeping =
      matrix.is_own_transpose ? rings.orbit(matrix.middle).symmetries : 0xFF;
  for (const Symmetry symmetry : EachSymmetry(keeping)) {
    const Image image = map_image(symmetry, exchanged);
    if (same_state(material, exchanged, map_image(symmetry, image))) {
      columns.push_back(rings.image(rings.state(material, image)) - first_image);
    }
  }
}

void PositionCounter::add(ByteSpan marks) {
  waiting_.insert(waiting_.end(), marks.begin(), marks.end());
  const std::size_t size = waiting_.size();
  waiting_.resize(size + sizeof(std::uint64_t));  // A row's last word may reach past the end.

  std::size_t used = 0;
  for (; !matrices_.empty(); matrices_ = matrices_.subspan(1)) {
    const Matrix& matrix = matrices_.front();
    const std::size_t bytes = matrix.columns / 8 * Index::stored_rows(matrix).size();
    if (used + bytes > size) break;
    list_rows(board_, matrix, rows_);
    positions_ += count_positions(matrix, rows_, &waiting_[used]);
    used += bytes;
  }
  waiting_.resize(size);
  waiting_.erase(waiting_.begin(), waiting_.begin() + static_cast<std::ptrdiff_t>(used));
}

}  // namespace merels::verification
