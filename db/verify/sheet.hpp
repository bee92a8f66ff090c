// The scores of one matrix, laid out so that moves are operations on rows.
#pragma once

#include <map>
#include <vector>

#include "db/verify/plane.hpp"

namespace merels::verification {

// The arrangements with one middle ring, and one shape on each of the other rings. It has a row for
// each seat of the outer ring and a column for each seat of the inner.
struct Frame {
  Stones middle = {};
  ShapeId outer_shape = {};
  ShapeId inner_shape = {};

  [[nodiscard]] Frame exchanged() const { return {middle, inner_shape, outer_shape}; }
};

inline int seat_count(ShapeId shape) { return turn_count * Rings::get().shape(shape).orbits; }

// A score for each arrangement of a frame. Rows are padded to whole chunks.
template <class Lanes>
class Sheet {
 public:
  using Word = typename Lanes::Word;
  static constexpr int chunk = chunk_bytes / sizeof(Word);

  static int stride_for(ShapeId shape) {
    return (seat_count(shape) / Lanes::slots_per_word + chunk - 1) / chunk * chunk;
  }

  [[nodiscard]] int stride() const { return stride_; }
  [[nodiscard]] Word* row(Seat seat) { return words_.data() + std::ptrdiff_t{seat} * stride_; }

  void clear(const Frame& frame) {
    resize(frame);
    std::fill(row(0), row(seat_count(frame.outer_shape)), 0);
  }

  // Becomes `frame`, from `other.row()`, which gives the rows of the exchanged frame.
  template <class Rows>
  void transpose(const Frame& frame, Rows& other) {
    resize(frame);
    const int rows = seat_count(frame.outer_shape);
    const int columns = seat_count(frame.inner_shape);
    for (Seat column = 0; column < columns; column += turn_count) {
      Band band;
      for (Seat seat = 0; seat < turn_count; ++seat) band[seat] = other.row(column + seat);
      for (Seat first = 0; first < rows; first += chunk_slots) {
        transpose_chunks(band, first / Lanes::slots_per_word,
                         row(first) + column / Lanes::slots_per_word, stride_,
                         std::min(chunk_slots, rows - first));
      }
    }
  }

 private:
  using Band = std::array<const Word*, turn_count>;
  static constexpr int group_words = turn_count / Lanes::slots_per_word;
  static constexpr int chunk_slots = chunk * Lanes::slots_per_word;

  void resize(const Frame& frame) {
    stride_ = stride_for(frame.inner_shape);
    words_.resize(std::max<std::size_t>(words_.size(), seat_count(frame.outer_shape) * stride_));
  }

  // A chunk from each of eight rows gives a group for each of `groups` rows.
  static void transpose_chunks(const Band& band, int offset, Word* to, std::ptrdiff_t stride,
                               int groups) {
    std::array<std::array<Word, chunk>, turn_count> chunks;
    for (int k = 0; k < turn_count; ++k) std::memcpy(&chunks[k], band[k] + offset, chunk_bytes);
    std::array<Word, std::size_t{turn_count} * chunk> zipped;
#pragma GCC unroll 1  // or GCC does not vectorise it
    for (int i = 0; i < chunk; ++i) {
      for (int k = 0; k < turn_count; ++k) zipped[turn_count * i + k] = chunks[k][i];
    }
    for (int i = 0; i < chunk; ++i) Lanes::regroup(&zipped[turn_count * i]);
    for (const Word* group = zipped.data(); groups > 0; groups -= turn_count) {
      for (int k = 0; k < turn_count; ++k, group += group_words, to += stride) {
        std::memcpy(to, group, group_words * sizeof(Word));
      }
    }
  }

  std::vector<Word> words_;
  int stride_ = 0;
};

// The rows of a frame in a plane, turned back from how the index keeps them.
template <class Lanes>
class StoredFrame {
 public:
  using Word = typename Lanes::Word;

  // The outer shape must not be above the inner.
  void open(const Plane<Lanes>& plane, const Frame& frame) {
    const Seat middle = Rings::get().seat(frame.middle);
    const MatrixId number = plane.index.matrix_with(orbit_of(middle), frame.outer_shape);
    const Matrix& matrix = plane.index.matrices()[number];
    first_ = plane.from(matrix.first_slot);
    width_ = matrix.columns / Lanes::slots_per_word;
    stride_ = Sheet<Lanes>::stride_for(frame.inner_shape);
    places_ = places_for(matrix, inverse(turn_of(middle))).data();
  }

  // It lasts until the call for another row with the same seat in its orbit.
  const Word* row(Seat seat) {
    const auto [rank, turn] = places_[seat];
    const Word* stored = first_ + std::ptrdiff_t{rank} * width_;
    if (turn == 0) return stored;
    Word* copy = copies_[seat % turn_count].data();
    Lanes::copy_turned(Turn{turn}, stored, copy, stride_);
    return copy;
  }

  void prefetch(Seat seat) const {
    const Word* stored = first_ + std::ptrdiff_t{places_[seat].rank} * width_;
    for (int word = 0; word < width_; word += 4 * Sheet<Lanes>::chunk)
      __builtin_prefetch(stored + word);
  }

 private:
  struct Place {
    std::uint16_t rank = 0;  // among the stored rows
    std::uint8_t turn = 0;   // that takes the frame's row there
  };

  // `back` brings the middle ring home, and so does each of its symmetries after that. The one
  // that takes a row to the lowest seat finds it stored.
  const std::vector<Place>& places_for(const Matrix& matrix, Turn back) {
    const Rings& rings = Rings::get();
    const int symmetries = rings.orbit(matrix.middle).symmetries;
    std::vector<Place>& places = known_places_[{symmetries, back, matrix.outer_shape}];
    for (auto seat = static_cast<Seat>(places.size()); seat < matrix.rows; ++seat) {
      const Orbit& orbit = rings.orbit(matrix.outer_shape, seat);
      std::pair<Seat, Turn> lowest = {matrix.rows, identity};
      for (const Turn symmetry : EachTurn(symmetries)) {
        const Turn turn = compose(symmetry, back);
        const int twin = std::countr_zero(orbit.twins[compose(turn, turn_of(seat))]);
        lowest = std::min(lowest, {seat - seat % turn_count + twin, turn});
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
  std::map<std::tuple<int, Turn, int>, std::vector<Place>> known_places_;
  std::array<std::array<Word, std::size_t{turn_count} * Rings::widest_shape>, turn_count> copies_ =
      {};
};

}  // namespace merels::verification
