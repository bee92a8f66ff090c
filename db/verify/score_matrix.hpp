// The scores of one matrix with all of its rows, so that moves are operations on rows.
//
// The index stores a matrix in only one orientation, and leaves out the rows that symmetry implies
// (see db/index/index.hpp). A move can lead to any orientation and any row, so the classes here
// rebuild those on demand.
#pragma once

#include <cassert>
#include <map>
#include <tuple>
#include <vector>

#include "db/verify/score_plane.hpp"

namespace merels::verification {

// Names the arrangements with one state of the middle ring and one material on each other ring.
// They form a matrix with a row for each image of the outer ring and a column for each of the
// inner. Unlike in a Matrix of the index, the middle ring may be any image, and either material the
// higher.
struct MatrixKey {
  Stones middle = {};
  MaterialId outer_material = {};
  MaterialId inner_material = {};

  // The key with the outer and the inner ring exchanged, whose matrix is the transpose.
  [[nodiscard]] MatrixKey exchanged() const { return {middle, inner_material, outer_material}; }
};

inline int rows_of_material(MaterialId material) {
  return image_count * Rings::get().material(material).orbits;
}

// A score for each arrangement of a MatrixKey. Rows are padded to whole chunks.
template <class Format>
class ScoreMatrix {
 public:
  using Word = typename Format::Word;
  static constexpr int chunk = chunk_bytes / sizeof(Word);

  static int stride_for(MaterialId material) {
    return (rows_of_material(material) / Format::slots_per_word + chunk - 1) / chunk * chunk;
  }

  [[nodiscard]] int stride() const { return stride_; }
  [[nodiscard]] Word* row(Image image) { return words_.data() + std::ptrdiff_t{image} * stride_; }

  void clear(const MatrixKey& key) {
    resize(key);
    std::fill(row(0), row(rows_of_material(key.outer_material)), 0);
  }

  // Fills this matrix with the transpose of `other`, which holds the rows of `key.exchanged()`.
  template <class Rows>
  void transpose(const MatrixKey& key, Rows& other) {
    resize(key);
    const int rows = rows_of_material(key.outer_material);
    const int columns = rows_of_material(key.inner_material);
    for (Image column = 0; column < columns; column += image_count) {
      EightRows sources;
      for (Image image = 0; image < image_count; ++image)
        sources[image] = other.row(column + image);
      for (Image first = 0; first < rows; first += chunk_slots) {
        transpose_chunks(sources, first / Format::slots_per_word,
                         row(first) + column / Format::slots_per_word, stride_,
                         std::min(chunk_slots, rows - first));
      }
    }
  }

 private:
  using EightRows = std::array<const Word*, image_count>;
  static constexpr int group_words = image_count / Format::slots_per_word;
  static constexpr int chunk_slots = chunk * Format::slots_per_word;

  void resize(const MatrixKey& key) {
    stride_ = stride_for(key.inner_material);
    words_.resize(
        std::max<std::size_t>(words_.size(), rows_of_material(key.outer_material) * stride_));
  }

  // Reads one chunk from each of eight rows, and writes one group to each of `groups` rows.
  static void transpose_chunks(const EightRows& sources, int offset, Word* to,
                               std::ptrdiff_t stride, int groups) {
    std::array<std::array<Word, chunk>, image_count> chunks;
    for (int k = 0; k < image_count; ++k) std::memcpy(&chunks[k], sources[k] + offset, chunk_bytes);
    std::array<Word, std::size_t{image_count} * chunk> zipped;
#pragma GCC unroll 1  // GCC does not vectorise the loop once it is unrolled.
    for (int i = 0; i < chunk; ++i) {
      for (int k = 0; k < image_count; ++k) zipped[image_count * i + k] = chunks[k][i];
    }
    for (int i = 0; i < chunk; ++i) Format::regroup(&zipped[image_count * i]);
    for (const Word* group = zipped.data(); groups > 0; groups -= image_count) {
      for (int k = 0; k < image_count; ++k, group += group_words, to += stride) {
        std::memcpy(to, group, group_words * sizeof(Word));
      }
    }
  }

  std::vector<Word> words_;
  int stride_ = 0;
};

// Reads the rows of a MatrixKey from a plane, undoing the symmetry under which each is stored.
template <class Format>
class StoredMatrix {
 public:
  using Word = typename Format::Word;

  void open(const ScorePlane<Format>& plane, const MatrixKey& key) {
    assert(key.outer_material <= key.inner_material);
    const Image middle = Rings::get().image(key.middle);
    const MatrixId number = plane.index.matrix_with(orbit_of(middle), key.outer_material);
    const Matrix& matrix = plane.index.matrices()[number];
    first_ = plane.from(matrix.first_slot);
    width_ = matrix.columns / Format::slots_per_word;
    stride_ = ScoreMatrix<Format>::stride_for(key.inner_material);
    locations_ = locations_for(matrix, inverse(symmetry_of(middle))).data();
  }

  // The result stays valid until the next call with the same `image % 8`, so the eight rows of
  // one orbit can be used together.
  const Word* row(Image image) {
    const auto [rank, symmetry] = locations_[image];
    const Word* stored = first_ + std::ptrdiff_t{rank} * width_;
    if (symmetry == 0) return stored;
    Word* copy = copies_[image % image_count].data();
    Format::copy_mapped(Symmetry{symmetry}, stored, copy, stride_);
    return copy;
  }

  void prefetch(Image image) const {
    const Word* stored = first_ + std::ptrdiff_t{locations_[image].rank} * width_;
    for (int word = 0; word < width_; word += 4 * ScoreMatrix<Format>::chunk)
      __builtin_prefetch(stored + word);
  }

 private:
  struct RowLocation {
    std::uint16_t rank = 0;     // among the stored rows
    std::uint8_t symmetry = 0;  // which maps the wanted row to the stored one
  };

  // Finds where each row is stored. `back` maps the middle ring to the first state of its orbit,
  // and so does `back` followed by any symmetry of that state. Of those, the one that maps a row to
  // the lowest image leads to a stored row.
  const std::vector<RowLocation>& locations_for(const Matrix& matrix, Symmetry back) {
    const Rings& rings = Rings::get();
    const int symmetries = rings.orbit(matrix.middle).symmetries;
    std::vector<RowLocation>& locations =
        known_locations_[{symmetries, back, matrix.outer_material}];
    for (auto image = static_cast<Image>(locations.size()); image < matrix.rows; ++image) {
      const Orbit& orbit = rings.orbit(matrix.outer_material, image);
      std::pair<Image, Symmetry> lowest = {matrix.rows, identity};
      for (const Symmetry middle_symmetry : EachSymmetry(symmetries)) {
        const Symmetry symmetry = compose(middle_symmetry, back);
        const int equal_image =
            std::countr_zero(orbit.equal_images[compose(symmetry, symmetry_of(image))]);
        lowest = std::min(lowest, {image - image % image_count + equal_image, symmetry});
      }
      const auto stored = Index::stored_rows(matrix);
      const auto rank =
          std::lower_bound(stored.begin(), stored.end(), lowest.first) - stored.begin();
      locations.push_back(
          {static_cast<std::uint16_t>(rank), static_cast<std::uint8_t>(lowest.second)});
    }
    return locations;
  }

  const Word* first_ = nullptr;
  int width_ = 0;
  int stride_ = 0;
  const RowLocation* locations_ = nullptr;
  std::map<std::tuple<int, Symmetry, int>, std::vector<RowLocation>> known_locations_;
  std::array<std::array<Word, std::size_t{image_count} * Rings::widest_material>, image_count>
      copies_ = {};
};

}  // namespace merels::verification
