// How many positions, and how many classes of them, the slots of a table stand for.
#pragma once

#include <array>
#include <vector>

#include "db/table/table_format.hpp"

namespace merels::verification {

inline constexpr int board_symmetry_count = 2 * image_count;

// A stored row of a matrix.
struct Row {
  Slot first_slot = 0;
  Image image = 0;
  Points symmetries =
      0;  // the symmetries that leave both the middle and the outer ring as they are
  std::uint64_t weight = 0;  // the positions that each of its distinct columns stands for
};

// Replaces `rows` with the stored rows of `matrix`.
void list_rows(const Matrix& matrix, std::vector<Row>& rows);

// A bit for each column of `matrix` that does not repeat an earlier one, then zeros.
using ColumnSet = std::array<std::uint8_t, (Rings::widest_material + 7) / 8 * 8>;
ColumnSet distinct_columns(const Matrix& matrix);

// Replaces `columns` with the distinct columns of `row` that show a symmetric position, each once
// for every symmetry but the identity that leaves it as it is. By Burnside's lemma, a set has
// (positions + such repeats) / 16 classes.
void list_symmetric_columns(const Matrix& matrix, const Row& row, std::vector<Image>& columns);

// Counts the positions that an outcome table marks, as its bits stream by.
class PositionCounter {
 public:
  explicit PositionCounter(const Index& index) : matrices_(index.matrices()) {}

  void add(ByteSpan marks);
  [[nodiscard]] std::uint64_t positions() const { return positions_; }

 private:
  std::span<const Matrix> matrices_;  // those still to come
  Bytes waiting_;                     // the bits from the first of them on
  std::vector<Row> rows_;
  std::uint64_t positions_ = 0;
};

}  // namespace merels::verification
