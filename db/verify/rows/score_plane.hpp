// The scores of a whole table in memory. Unlike the solver's planes, they lie in the order of the
// file's slots, so that the check does not depend on the solver's layout.
#pragma once

#include <atomic>
#include <memory>
#include <span>
#include <vector>

#include "db/index/index.hpp"
#include "db/verify/rows/row_kernels.hpp"
#include "db/verify/rows/score_formats.hpp"
#include "system/machine/pages.hpp"

namespace merels::verification {

// Whether a matrix of bits has been found to be all zeros or all ones, so that it need not be read
// again.
enum class KnownUniformity : std::uint8_t { not_known, zeros, ones };

// The slot after the last one of a matrix.
inline Slot end_slot(const Matrix& matrix) {
  return matrix.first_slot + Index::stored_rows(matrix).size() * matrix.columns;
}

// A view of a plane for the row pass, which is the same for all formats.
struct PlaneBytes {
  [[nodiscard]] Rows stored_rows(const Matrix& matrix, int slot_bits) const {
    return {first + matrix.first_slot / 8 * slot_bits, matrix.columns / 8 * slot_bits};
  }

  const Index* index = nullptr;
  std::uint8_t* first = nullptr;
  std::atomic<KnownUniformity>* uniformity = nullptr;  // by matrix
};

// A score for each slot of an index. Copies share the scores. Whoever changes bits that a row pass
// has read must call note_change().
template <class Format>
struct ScorePlane {
  using Word = typename Format::Word;

  [[nodiscard]] Word* from(Slot slot) const {
    return reinterpret_cast<Word*>(pages->data()) + slot / Format::slots_per_word;
  }
  [[nodiscard]] Word at(Slot slot) const { return Format::at(from(0), slot); }
  [[nodiscard]] PlaneBytes bytes() const { return {index, pages->data(), uniformity->data()}; }

  [[nodiscard]] std::span<Word> of(const Matrix& matrix) const {
    return {from(matrix.first_slot), from(end_slot(matrix))};
  }
  [[nodiscard]] std::size_t number_of(const Matrix& matrix) const {
    return &matrix - index->matrices().data();
  }
  void note_change(const Matrix& matrix) const {
    (*uniformity)[number_of(matrix)] = KnownUniformity::not_known;
  }

  std::array<int, 2> counts;  // of stones, by role
  const Index* index;
  std::shared_ptr<const Pages> pages;
  std::shared_ptr<std::vector<std::atomic<KnownUniformity>>> uniformity =
      std::make_shared<std::vector<std::atomic<KnownUniformity>>>(index->matrices().size());
};

}  // namespace merels::verification
