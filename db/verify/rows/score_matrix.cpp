#include "db/verify/rows/score_matrix.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

namespace merels::verification {
namespace {

// Finds where each row is stored. `back` maps the middle ring to the first state of its orbit, and
// so does `back` followed by any symmetry of that state. Of those, the one that maps a row to the
// lowest image leads to a stored row.
std::vector<RowLocation> locate_rows(const Matrix& matrix, Symmetry back) {
  const Rings& rings = Rings::get();
  const auto stored = Index::stored_rows(matrix);
  std::vector<RowLocation> locations;
  for (Image image = 0; image < matrix.rows; ++image) {
    const Orbit& orbit = rings.orbit(matrix.outer_material, image);
    std::pair<Image, Symmetry> lowest = {matrix.rows, identity};
    for (const Symmetry middle_symmetry : EachSymmetry(rings.orbit(matrix.middle).symmetries)) {
      const Symmetry symmetry = compose(middle_symmetry, back);
      lowest = std::min(lowest, {first_equal_image(orbit, map_image(symmetry, image)), symmetry});
    }
    const auto rank = std::lower_bound(stored.begin(), stored.end(), lowest.first) - stored.begin();
    locations.push_back(
        {static_cast<std::uint16_t>(rank), static_cast<std::uint8_t>(lowest.second)});
  }
  return locations;
}

// Finds whether a matrix of bits is all zeros or all ones. Any other matrix is fetched into the
// cache, because the kernels take its rows in an order that the processor cannot foresee.
KnownUniformity inspect_and_fetch(const PlaneBytes& plane, MatrixId number, int slot_bits) {
  KnownUniformity uniformity = plane.uniformity[number].load(std::memory_order_relaxed);
  if (uniformity != KnownUniformity::not_known) return uniformity;
  const Matrix& matrix = plane.index->matrices()[number];
  const Rows stored = plane.stored_rows(matrix, slot_bits);
  const std::ptrdiff_t bytes = stored.stride * Index::stored_rows(matrix).size();
  for (std::ptrdiff_t at = 0; at < bytes; at += 64) __builtin_prefetch(stored.first + at, 0, 2);
  // All bytes are equal exactly if the matrix equals itself shifted by one byte.
  if (slot_bits == 1 && (*stored.first == 0 || *stored.first == 0xFF) &&
      std::memcmp(stored.first, stored.first + 1, bytes - 1) == 0) {
    uniformity = *stored.first == 0 ? KnownUniformity::zeros : KnownUniformity::ones;
    plane.uniformity[number].store(uniformity, std::memory_order_relaxed);
  }
  return uniformity;
}

// For each material, the images that repeat an earlier one, paired with that one.
const std::vector<RowPair>& repeated_rows(MaterialId wanted) {
  static const auto table = [] {
    std::array<std::vector<RowPair>, Rings::material_count> all;
    for (const MaterialId material : NumbersBelow<MaterialId>(Rings::material_count)) {
      for (Image row = 0; row < images_of(material); ++row) {
        const Image first = first_equal_image(Rings::get().orbit(material, row), row);
        if (first == row) continue;
        all[material].push_back(
            {static_cast<std::uint16_t>(row), static_cast<std::uint16_t>(first)});
      }
    }
    return all;
  }();
  return table[wanted];
}

}  // namespace

RowMask::RowMask(std::span<const std::uint8_t> columns, MaterialId material, int slot_bits)
    : chunks_(padded_width(material, slot_bits) / chunk_bytes) {
  row_kernels().for_bits(slot_bits).assign(columns.first(images_of(material) / 8), 0xFFFF,
                                           chunks_.data());
}

void ScoreMatrix::clear(const MatrixKey& key) {
  resize(key);
  std::fill_n(rows().first, images_of(key.row_material) * stride_, 0);
}

void ScoreMatrix::copy(const MatrixKey& key, Rows stored) {
  resize(key);
  kernels_->copy(rows(), stored, images_of(key.row_material));
}

void ScoreMatrix::transpose(const MatrixKey& key, ScoreMatrix& exchanged) {
  resize(key);
  kernels_->transpose(rows(), exchanged.rows(), images_of(key.column_material),
                      images_of(key.row_material));
}

void ScoreMatrix::fill_in_repeats(MaterialId row_material) {
  std::uint8_t* const first = rows().first;
  const std::ptrdiff_t stride = stride_;
  for (const RowPair& pair : repeated_rows(row_material)) {
    std::memcpy(first + pair.row * stride, first + pair.next_row * stride, stride);
  }
}

void ScoreMatrix::resize(const MatrixKey& key) {
  stride_ = padded_width(key.column_material, kernels_->slot_bits);
  const std::size_t chunks = (images_of(key.row_material) + tile_rows) * stride_ / chunk_bytes;
  if (chunks_.size() < chunks) chunks_.resize(chunks);
}

std::optional<Rows> MatrixReader::read(const PlaneBytes& plane, const MatrixKey& key) {
  const bool as_stored = index_exchanges_rings(plane.index->board())
                             ? key.row_material <= key.column_material
                             : key.row_ring == outer_ring;
  const MatrixKey stored_key = as_stored ? key : key.exchanged();
  const Rings& rings = Rings::get();
  const Stones core = key.core_on_board();
  const Image middle = rings.image(on_ring(core, middle_ring));
  const MatrixId number =
      plane.index->matrix_with(centre_of(core), orbit_of(middle), stored_key.row_material);
  const KnownUniformity uniformity = inspect_and_fetch(plane, number, slot_bits_);
  if (uniformity == KnownUniformity::zeros) return std::nullopt;
  if (uniformity == KnownUniformity::ones)
    return Rows{ones_.data(), 0, in_first_row_.data(), false};

  const Matrix& matrix = plane.index->matrices()[number];
  const Rows stored = plane.stored_rows(matrix, slot_bits_);
  const Rows rows = located(stored, matrix, inverse(symmetry_of(middle)));
  if (as_stored) return rows;
  stored_.copy(stored_key, rows);
  transposed_.transpose(key, stored_);
  return transposed_.rows();
}

// `back` maps the wanted middle ring to that of `matrix`.
Rows MatrixReader::located(Rows rows, const Matrix& matrix, Symmetry back) {
  const Rings& rings = Rings::get();
  auto& known = known_locations_[rings.orbit(matrix.middle).symmetries];
  known.resize(std::size_t{Rings::material_count} * image_count);
  std::vector<RowLocation>& locations = known[matrix.outer_material * image_count + back];
  if (locations.empty()) locations = locate_rows(matrix, back);
  rows.locations = locations.data();
  rows.has_symmetries = back != identity || rings.orbit(matrix.middle).symmetries != only(identity);
  return rows;
}

}  // namespace merels::verification
