#include "db/verify/position_counts.hpp"

#include <bit>
#include <cstring>

namespace merels::verification {
namespace {

// Whether two images of one orbit are equal.
bool same_state(MaterialId material, Image a, Image b) {
  return contains(Rings::get().orbit(material, a).equal_images[a % image_count], symmetry_of(b));
}

bool is_distinct(MaterialId material, Image image) {
  return contains(Rings::get().orbit(material, image).distinct, symmetry_of(image));
}

std::uint64_t word_at(const std::uint8_t* bytes) {
  std::uint64_t word = 0;
  std::memcpy(&word, bytes, sizeof word);
  return word;
}

}  // namespace

void list_rows(const Matrix& matrix, std::vector<WeightedRow>& rows) {
  const SymmetrySet other_symmetries =
      without_identity(Rings::get().orbit(matrix.middle).symmetries);
  // A matrix of two materials also stands for the one with the outer and inner ring exchanged.
  const int images =
      matrix.outer_material == matrix.inner_material ? image_count : board_symmetry_count;
  rows.clear();
  Slot slot = matrix.first_slot;
  for (const Image image : Index::stored_rows(matrix)) {
    SymmetrySet symmetries = only(identity);
    int weight = images;
    for (const Symmetry symmetry : EachSymmetry(other_symmetries)) {
      if (!same_state(matrix.outer_material, image, map_image(symmetry, image))) continue;
      symmetries |= only(symmetry);
      weight = images / count(symmetries);
    }
    rows.push_back({slot, image, symmetries, static_cast<std::uint64_t>(weight)});
    slot += matrix.columns;
  }
}

ColumnSet distinct_columns(const Matrix& matrix) {
  const Rings& rings = Rings::get();
  ColumnSet columns = {};
  for (Image image = 0; image < matrix.columns; image += image_count) {
    columns[image / image_count] = rings.orbit(matrix.inner_material, image).distinct;
  }
  return columns;
}

void list_symmetric_columns(const Matrix& matrix, const WeightedRow& row,
                            std::vector<Image>& columns) {
  const Rings& rings = Rings::get();
  const MaterialId material = matrix.inner_material;
  columns.clear();
  for (const Symmetry symmetry : EachSymmetry(without_identity(row.symmetries))) {
    for (Image column = 0; column < matrix.columns; ++column) {
      if (is_distinct(material, column) &&
          same_state(material, column, map_image(symmetry, column))) {
        columns.push_back(column);
      }
    }
  }
  if (matrix.outer_material != material) return;

  // A position can also be unchanged by a symmetry that exchanges the outer and the inner ring.
  // That symmetry must map each of those rings onto the other.
  for (const Symmetry symmetry : EachSymmetry(rings.orbit(matrix.middle).symmetries)) {
    const Image image = map_image(symmetry, row.image);
    if (same_state(material, row.image, map_image(symmetry, image))) {
      columns.push_back(rings.image(rings.state(material, image)) -
                        image_count * rings.material(material).first_orbit);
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
    const std::size_t width = matrix.columns / 8;
    if (used + width * Index::stored_rows(matrix).size() > size) break;
    const ColumnSet distinct = distinct_columns(matrix);
    list_rows(matrix, rows_);
    for (const WeightedRow& row : rows_) {
      for (std::size_t byte = 0; byte < width; byte += sizeof(std::uint64_t)) {
        positions_ +=
            row.weight * std::popcount(word_at(&waiting_[used + byte]) & word_at(&distinct[byte]));
      }
      used += width;
    }
  }
  waiting_.resize(size);
  waiting_.erase(waiting_.begin(), waiting_.begin() + static_cast<std::ptrdiff_t>(used));
}

}  // namespace merels::verification
