// Counts the positions, and their classes under symmetry, that the slots of a table stand for.
//
// The solver has a counter of its own (solver/simd/counter.hpp), which writes the summaries. This
// one checks them, so the two are independent on purpose and must not be merged.
#pragma once

#include <algorithm>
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
void list_rows(const Board& board, const Matrix& matrix, std::vector<WeightedRow>& rows);

// Calls visit(first, count, weight) for each run of rows with one weight. Most matrices have one.
template <class Visit>
void for_each_run(const std::vector<WeightedRow>& rows, const Visit& visit) {
  for (auto first = rows.begin(), end = first; first != rows.end(); first = end) {
    end = std::find_if(first, rows.end(),
                       [&](const WeightedRow& row) { return row.weight != first->weight; });
    visit(first - rows.begin(), end - first, first->weight);
  }
}

// A set of columns, one bit each, padded with zeros to whole 64-bit words.
using ColumnSet = std::array<std::uint8_t, (Rings::widest_material + 7) / 8 * 8>;

// Returns the columns for an inner ring of `material` that do not repeat an earlier one.
const ColumnSet& distinct_columns(MaterialId material);

// Counts the positions of a matrix with these `rows` whose bit is set. `bits` begins at its first
// slot, and is read up to 8 bytes past its end.
std::uint64_t count_positions(const Matrix& matrix, const std::vector<WeightedRow>& rows,
                              const std::uint8_t* bits);

// Counts all the positions of a matrix with these `rows`.
std::uint64_t all_positions(const Matrix& matrix, const std::vector<WeightedRow>& rows);

// Whether the board's exchange of two rings can leave a position of this matrix unchanged.
inline bool has_exchangeable_rings(const Board& board, const Matrix& matrix) {
  if (board.exchanged_ring() != middle_ring) return matrix.is_own_transpose;
  return Rings::get().orbit(matrix.middle).material == matrix.inner_material;
}

// If this is false, as it is for most rows, list_symmetric_columns() finds none.
inline bool may_have_symmetric_columns(const Board& board, const Matrix& matrix,
                                       const WeightedRow& row) {
  return row.symmetries != only(identity) || has_exchangeable_rings(board, matrix);
}

// Replaces `columns` with the distinct columns of `row` that show a symmetric position. Each is
// listed once for every symmetry, other than the identity, that leaves its position unchanged.
//
// By Burnside's lemma, a set has (positions + such repeats) / symmetries classes. With 16
// symmetries, a class with one reflection has 8 positions, each listed once: (8 + 8) / 16 = 1.
void list_symmetric_columns(const Board& board, const Matrix& matrix, const WeightedRow& row,
                            std::vector<Image>& columns);

// Counts the positions that an outcome table marks, from its blocks in order.
class PositionCounter {
 public:
  explicit PositionCounter(const Index& index)
      : board_(index.board()), matrices_(index.matrices()) {}

  void add(ByteSpan marks);
  [[nodiscard]] std::uint64_t positions() const { return positions_; }

 private:
  Board board_;
  std::span<const Matrix> matrices_;  // those not yet counted
  Bytes waiting_;                     // the bits that have been added but not yet counted
  std::vector<WeightedRow> rows_;
  std::uint64_t positions_ = 0;
};

}  // namespace merels::verification
