// The scores of a whole table in memory. Unlike the solver's planes, they lie in the order of the
// file's slots, so that the check does not depend on the solver's layout.
#pragma once

#include <algorithm>
#include <memory>
#include <vector>

#include "db/index/index.hpp"
#include "db/verify/rows/row_kernels.hpp"
#include "db/verify/rows/score_formats.hpp"
#include "system/machine/pages.hpp"
#include "system/require.hpp"

namespace merels::verification {

// A view of a plane for the row pass, which is the same for all formats.
struct PlaneBytes {
  [[nodiscard]] Rows stored_rows(const Matrix& matrix, int slot_bits) const {
    return {first + matrix.first_slot / 8 * slot_bits, matrix.columns / 8 * slot_bits};
  }

  const Index* index = nullptr;
  std::uint8_t* first = nullptr;
};

// A score for each slot of an index.
template <class Format>
struct ScorePlane {
  using Word = typename Format::Word;

  [[nodiscard]] Word* from(Slot slot) const { return memory.get() + slot / Format::slots_per_word; }
  [[nodiscard]] Word at(Slot slot) const { return Format::at(memory.get(), slot); }
  [[nodiscard]] PlaneBytes bytes() const {
    return {&index, reinterpret_cast<std::uint8_t*>(memory.get())};
  }

  Index index;
  std::shared_ptr<Word> memory;
};

// Reuses the memory of planes that are no longer needed, because faulting in fresh pages takes as
// long as a pass over them. The pool must outlive its planes.
template <class Format>
class ScorePlanePool {
 public:
  explicit ScorePlanePool(Slot most_slots)
      : words_(most_slots / Format::slots_per_word + chunk_bytes) {}

  // Returns a plane whose scores are not initialised.
  ScorePlane<Format> make(Index index) {
    MERELS_REQUIRE(index.size() / Format::slots_per_word + chunk_bytes <= words_);
    auto idle = std::find_if(memories_.begin(), memories_.end(),
                             [](const auto& memory) { return memory.use_count() == 1; });
    if (idle == memories_.end()) idle = memories_.insert(idle, allocate());
    return {std::move(index), *idle};
  }

 private:
  using Word = typename Format::Word;

  [[nodiscard]] std::shared_ptr<Word> allocate() const {
    return std::static_pointer_cast<Word>(map_memory(words_ * sizeof(Word)));
  }

  std::size_t words_;  // with room to read the last row in whole chunks
  std::vector<std::shared_ptr<Word>> memories_;
};

}  // namespace merels::verification
