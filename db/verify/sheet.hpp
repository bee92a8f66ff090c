// The scores of one matrix, laid out so that moves are operations on rows.
#pragma once

#include <map>
#include <vector>

#include "db/verify/plane.hpp"

namespace merels::verification {

// The arrangements with one middle ring, and one material on each of the other rings. It has a row
// for each image of the outer ring and a column for each image of the inner.
struct Frame {
  Stones middle = {};
  MaterialId outer_material = {};
  MaterialId inner_material = {};

  [[nodiscard]] Frame exchanged() const { return {middle, inner_material, outer_material}; }
};

inline int rows_of_material(MaterialId material) {
  return image_count * Rings::get().material(material).orbits;
}

// A score for each arrangement of a frame. Rows are padded to whole chunks.
template <class Lanes>
class Sheet {
 public:
  using Word = typename Lanes::Word;
  static constexpr int chunk = chunk_bytes / sizeof(Word);

  static int stride_for(MaterialId material) {
    return (rows_of_material(material) / Lanes::slots_per_word + chunk - 1) / chunk * chunk;
  }

  [[nodiscard]] int stride() const { return stride_; }
  [[nodiscard]] Word* row(Image image) { return words_.data() + std::ptrdiff_t{image} * stride_; }

  void clear(const Frame& frame) {
    resize(frame);
    std::fill(row(0), row(rows_of_material(frame.outer_material)), 0);
  }

  // Becomes `frame`, from `other.row()`, which gives the rows of the exchanged frame.
  template <class Rows>
  void transpose(const Frame& frame, Rows& other) {
    resize(frame);
    const int rows = rows_of_material(frame.outer_material);
    const int columns = rows_of_material(frame.inner_material);
    for (Image column = 0; column < columns; column += image_count) {
      Band band;
      for (Image image = 0; image < image_count; ++image) band[image] = other.row(column + image);
      for (Image first = 0; first < rows; first += chunk_slots) {
        transpose_chunks(band, first / Lanes::slots_per_word,
                         row(first) + column / Lanes::slots_per_word, stride_,
                         std::min(chunk_slots, rows - first));
      }
    }
  }

 private:
  using Band = std::array<const Word*, image_count>;
  static constexpr int group_words = image_count / Lanes::slots_per_word;
  static constexpr int chunk_slots = chunk * Lanes::slots_per_word;

  void resize(const Frame& frame) {
    stride_ = stride_for(frame.inner_material);
    words_.resize(
        std::max<std::size_t>(words_.size(), rows_of_material(frame.outer_material) * stride_));
  }

  // A chunk from each of eight rows gives a group for each of `groups` rows.
  static void transpose_chunks(const Band& band, int offset, Word* to, std::ptrdiff_t stride,
                               int groups) {
    std::array<std::array<Word, chunk>, image_count> chunks;
    for (int k = 0; k < image_count; ++k) std::memcpy(&chunks[k], band[k] + offset, chunk_bytes);
    std::array<Word, std::size_t{image_count} * chunk> zipped;
#pragma GCC unroll 1  // or GCC does not vectorise it
    for (int i = 0; i < chunk; ++i) {
      for (int k = 0; k < image_count; ++k) zipped[image_count * i + k] = chunks[k][i];
    }
    for (int i = 0; i < chunk; ++i) Lanes::regroup(&zipped[image_count * i]);
    for (const Word* group = zipped.data(); groups > 0; groups -= image_count) {
      for (int k = 0; k < image_count; ++k, group += group_words, to += stride) {
        std::memcpy(to, group, group_words * sizeof(Word));
      }
    }
  }

  std::vector<Word> words_;
  int stride_ = 0;
};

// The rows of a frame in a plane, mapped back from how the index keeps them.
template <class Lanes>
class StoredFrame {
 public:
  using Word = typename Lanes::Word;

  // The outer material must not be above the inner.
  void open(const Plane<Lanes>& plane, const Frame& frame) {
    const Image middle = Rings::get().image(frame.middle);
    const MatrixId number = plane.index.matrix_with(orbit_of(middle), frame.outer_material);
    const Matrix& matrix = plane.index.matrices()[number];
    first_ = plane.from(matrix.first_slot);
    width_ = matrix.columns / Lanes::slots_per_word;
    stride_ = Sheet<Lanes>::stride_for(frame.inner_material);
    places_ = places_for(matrix, inverse(symmetry_of(middle))).data();
  }

  // It lasts until the call for another row with the same image in its orbit.
  const Word* row(Image image) {
    const auto [rank, symmetry] = places_[image];
    const Word* stored = first_ + std::ptrdiff_t{rank} * width_;
    if (symmetry == 0) return stored;
    Word* copy = copies_[image % image_count].data();
    Lanes::copy_mapped(Symmetry{symmetry}, stored, copy, stride_);
    return copy;
  }

  void prefetch(Image image) const {
    const Word* stored = first_ + std::ptrdiff_t{places_[image].rank} * width_;
    for (int word = 0; word < width_; word += 4 * Sheet<Lanes>::chunk)
      __builtin_prefetch(stored + word);
  }

 private:
  struct Place {
    std::uint16_t rank = 0;     // among the stored rows
    std::uint8_t symmetry = 0;  // that takes the frame's row there
  };

  // `back` brings the middle ring home, and so does each of its symmetries after that. The one
  // that takes a row to the lowest image finds it stored.
  const std::vector<Place>& places_for(const Matrix& matrix, Symmetry back) {
    const Rings& rings = Rings::get();
    const int symmetries = rings.orbit(matrix.middle).symmetries;
    std::vector<Place>& places = known_places_[{symmetries, back, matrix.outer_material}];
    for (auto image = static_cast<Image>(places.size()); image < matrix.rows; ++image) {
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
      places.push_back(
          {static_cast<std::uint16_t>(rank), static_cast<std::uint8_t>(lowest.second)});
    }
    return places;
  }

  const Word* first_ = nullptr;
  int width_ = 0;
  int stride_ = 0;
  const Place* places_ = nullptr;
  std::map<std::tuple<int, Symmetry, int>, std::vector<Place>> known_places_;
  std::array<std::array<Word, std::size_t{image_count} * Rings::widest_material>, image_count>
      copies_ = {};
};

}  // namespace merels::verification
