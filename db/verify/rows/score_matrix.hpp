// The scores of one matrix with all of its rows, so that moves are operations on rows.
//
// The index stores a matrix in only one orientation, and leaves out the rows that symmetry implies
// (see db/index/index.hpp). A move can lead to any orientation and any row, so the classes here
// rebuild those on demand.
#pragma once

#include <array>
#include <optional>
#include <span>
#include <vector>

#include "db/verify/rows/row_view.hpp"
#include "db/verify/rows/score_plane.hpp"

namespace merels::verification {

// Names the arrangements with one state of the core and one material on each other ring. They form
// a matrix with a row for each image of `row_ring` and a column for each of the other ring. Unlike
// in a Matrix of the index, the middle ring may be any image, and either ring may be the rows.
struct MatrixKey {
  static MatrixKey of(const Matrix& matrix) {
    const Stones middle = Rings::get().state(image_count * matrix.middle);
    const Stones stones = join_rings({}, middle, {}, matrix.centre);
    const auto core = [&](Role role) { return RowView().in_row(stones[role]) >> ring_size; };
    return {{core(attacker), core(defender)}, matrix.outer_material, matrix.inner_material};
  }

  // The key of the transpose.
  [[nodiscard]] MatrixKey exchanged() const {
    return {core, column_material, row_material, column_ring(row_ring)};
  }

  // The core's stones, on the points of the board.
  [[nodiscard]] Stones core_on_board() const {
    return {RowView().on_board(core[attacker] << ring_size),
            RowView().on_board(core[defender] << ring_size)};
  }

  Stones core = {};
  MaterialId row_material = {};
  MaterialId column_material = {};
  Ring row_ring = outer_ring;
};

inline int images_of(MaterialId material) {
  return image_count * Rings::get().material(material).orbits;
}

// The bytes of a row with a column for each image of `material`, padded to whole chunks.
inline int padded_width(MaterialId material, int slot_bits) {
  return (images_of(material) * slot_bits / 8 + chunk_bytes - 1) / chunk_bytes * chunk_bytes;
}

// A chunk that is aligned, so that no vector straddles two cache lines.
struct alignas(chunk_bytes) Chunk {
  std::array<std::uint8_t, chunk_bytes> bytes;
};

// Selects columns of a row. It has all ones in those, and zeros in the others and in the padding.
class RowMask {
 public:
  RowMask() = default;

  // `columns` has a bit for each image of `material`.
  RowMask(std::span<const std::uint8_t> columns, MaterialId material, int slot_bits);

  [[nodiscard]] bool empty() const { return chunks_.empty(); }
  [[nodiscard]] const std::uint8_t* bytes() const {
    return reinterpret_cast<const std::uint8_t*>(chunks_.data());
  }

 private:
  std::vector<Chunk> chunks_;
};

// A score for each arrangement of a MatrixKey. The padding holds arbitrary values.
class ScoreMatrix {
 public:
  explicit ScoreMatrix(const ScoreKernels& kernels) : kernels_(&kernels) {}

  [[nodiscard]] Rows rows() { return {reinterpret_cast<std::uint8_t*>(chunks_.data()), stride_}; }

  // These resize the matrix for `key`, and fill it with zeros, with a copy of stored rows, or with
  // the transpose of another matrix.
  void clear(const MatrixKey& key);
  void copy(const MatrixKey& key, Rows stored);
  void transpose(const MatrixKey& key, ScoreMatrix& exchanged);

  // Copies each distinct row to the rows that show the same ring, since no move is pulled
  // into those.
  void fill_in_repeats(MaterialId row_material);

 private:
  void resize(const MatrixKey& key);

  const ScoreKernels* kernels_;
  std::vector<Chunk> chunks_;
  int stride_ = 0;
};

// Finds the rows of any MatrixKey in a plane.
class MatrixReader {
 public:
  explicit MatrixReader(const ScoreKernels& kernels)
      : slot_bits_(kernels.slot_bits), stored_(kernels), transposed_(kernels) {}

  // The result stays valid until the next call. There may be none if every score is 0.
  std::optional<Rows> read(const PlaneBytes& plane, const MatrixKey& key);

 private:
  Rows located(Rows rows, const Matrix& matrix, Symmetry back);

  int slot_bits_;
  ScoreMatrix stored_;
  ScoreMatrix transposed_;
  // One row of set bits stands for a whole matrix of them.
  std::vector<std::uint8_t> ones_ = std::vector<std::uint8_t>(3 * chunk_bytes, 0xFF);
  std::array<RowLocation, std::size_t{image_count}* Rings::widest_material> in_first_row_ = {};
  // By the middle ring's symmetries, and then by outer material and the symmetry that maps that
  // ring to its first state. Both levels are filled on demand.
  std::array<std::vector<std::vector<RowLocation>>, 1 << image_count> known_locations_;
};

}  // namespace merels::verification
