// The scores of a whole table in memory. Unlike the solver's planes, they lie in the order of the
// file's slots, so that the check does not depend on the solver's layout.
#pragma once

#include <memory>

#include "db/index/index.hpp"
#include "db/verify/rows/row_kernels.hpp"
#include "db/verify/rows/score_formats.hpp"
#include "system/machine/pages.hpp"

namespace merels::verification {

// A view of a plane for the row pass, which is the same for all formats.
struct PlaneBytes {
  [[nodiscard]] Rows stored_rows(const Matrix& matrix, int slot_bits) const {
    return {first + matrix.first_slot / 8 * slot_bits, matrix.columns / 8 * slot_bits};
  }

  const Index* index = nullptr;
  std::uint8_t* first = nullptr;
};

// A score for each slot of an index. Copies share the scores.
template <class Format>
struct ScorePlane {
  using Word = typename Format::Word;

  [[nodiscard]] Word* from(Slot slot) const {
    return reinterpret_cast<Word*>(pages->data()) + slot / Format::slots_per_word;
  }
  [[nodiscard]] Word at(Slot slot) const { return Format::at(from(0), slot); }
  [[nodiscard]] PlaneBytes bytes() const { return {index, pages->data()}; }

  std::array<int, 2> counts;  // of stones, by role
  const Index* index;
  std::shared_ptr<const Pages> pages;
};

}  // namespace merels::verification
