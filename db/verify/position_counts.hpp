// Counts the positions, and their classes under symmetry, that the slots of a table stand for.
//
// The solver has a counter of its own (solver/simd/counter.hpp), which writes the summaries. This
// one checks them, so the two are independent on purpose and must not be merged.
#pragma once

#include <array>
#include <vector>

#include "db/index/symmetry.hpp"
#include "db/table/table_format.hpp"

namespace merels::verification {

// A stored row of a matrix.
struct WeightedRow {
  Slot first_slot = 0;
  Image image = 0;
  SymmetrySet symmetries = 0;  // those that change neither the middle nor the outer ring
  std::uint64_t weight = 0;    // the positions that each of its distinct columns stands for
};

// Replaces `rows` with the stored rows of `matrix`.
void list_rows(const Matrix& matrix, std::vector<WeightedRow>& rows);

// A set of columns, one bit each, padded with zeros to whole 64-bit words.
using ColumnSet = std::array<std::uint8_t, (Rings::widest_material + 7) / 8 * 8>;

// Returns the columns of `matrix` that do not repeat an earlier one.
ColumnSet distinct_columns(const Matrix& matrix);

// Replaces `columns` with the distinct columns of `row` that show a symmetric position. Each is
// listed once for every symmetry, other than the identity, that leaves its position unchanged.
//
// By Burnside's lemma, a set has (positions + such repeats) / 16 classes. For example, a class with
// one reflection has 8 positions, each listed once: (8 + 8) / 16 = 1.
void list_symmetric_columns(const Matrix& matrix, const WeightedRow& row,
                            std::vector<Image>& columns);

// Counts the positions that an outcome table marks, from its blocks in order.
class PositionCounter {
 public:
  explicit PositionCounter(const Index& index) : matrices_(index.matrices()) {}

  void add(ByteSpan marks);
  [[nodiscard]] std::uint64_t positions() const { return positions_; }

 private:
  std::span<const Matrix> matrices_;  // those not yet counted
  Bytes waiting_;                     // the bits received from the first of those onwards
  std::vector<WeightedRow> rows_;
  std::uint64_t positions_ = 0;
};

}  // namespace merels::verification
