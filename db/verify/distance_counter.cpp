#include "db/verify/distance_counter.hpp"

#include <algorithm>
#include <functional>

namespace merels::verification {

DistanceCounter::DistanceCounter(int slot_bits, Role mover, std::size_t bins)
    : slot_bits_(slot_bits),
      flip_(mover == attacker ? (1 << slot_bits) - 1 : 0),
      positions_(bins),
      repeats_(bins) {}

void DistanceCounter::add(const PlaneBytes& plane, const Matrix& matrix, ByteSpan only) {
  const Board& board = plane.index->board();
  list_rows(board, matrix, rows_);
  Rows stored = plane.stored_rows(matrix, slot_bits_);
  if (!only.empty()) stored = with_others_unmarked(stored, only);
  if (slot_bits_ == 1) {
    add_outcomes(matrix, stored);
  } else {
    add_distances(matrix, stored);
  }
  for (const WeightedRow& row : rows_) {
    if (!may_have_symmetric_columns(board, matrix, row)) continue;
    list_symmetric_columns(board, matrix, row, columns_);
    for (const Image column : columns_) {
      const std::size_t plies = plies_at(stored, row.first_slot - matrix.first_slot + column);
      if (plies < repeats_.size()) repeats_[plies] += row.weight;
    }
  }
}

// Returns a copy, which has room for the kernels to read past its end.
Rows DistanceCounter::with_others_unmarked(Rows stored, ByteSpan only) {
  const std::size_t bytes = only.size() * slot_bits_;
  scores_.resize(std::max(scores_.size(), bytes + chunk_bytes));
  std::copy_n(stored.first, bytes, scores_.begin());
  left_out_.resize(only.size());
  std::ranges::transform(only, left_out_.begin(), std::bit_not<>());
  const int unmarked = flip_ != 0 ? 0 : 0xFFFF;
  row_kernels().for_bits(slot_bits_).assign(left_out_, unmarked, scores_.data());
  return {scores_.data(), stored.stride};
}

// A score's bit is set for a win, but clear for a loss.
void DistanceCounter::add_outcomes(const Matrix& matrix, Rows stored) {
  const std::uint64_t set = count_positions(matrix, rows_, stored.first);
  positions_.front() += flip_ != 0 ? set : all_positions(matrix, rows_) - set;
}

void DistanceCounter::add_distances(const Matrix& matrix, Rows stored) {
  RowMask& distinct = distinct_[matrix.inner_material];
  if (distinct.empty()) {
    distinct = RowMask(distinct_columns(matrix.inner_material), matrix.inner_material, slot_bits_);
  }
  for_each_run(rows_, [&](std::ptrdiff_t first, int rows, std::uint64_t weight) {
    row_kernels()
        .for_bits(slot_bits_)
        .tally({stored.first + first * stored.stride, stored.stride}, rows,
               {distinct.bytes(), flip_, weight, positions_});
  });
}

// `slot` is counted from the matrix's first.
std::size_t DistanceCounter::plies_at(Rows stored, Slot slot) const {
  const std::uint8_t* bytes = stored.first + slot * slot_bits_ / 8;
  const int score = slot_bits_ == 1   ? bytes[0] >> slot % 8 & 1
                    : slot_bits_ == 8 ? bytes[0]
                                      : bytes[0] | bytes[1] << 8;
  return score ^ flip_;
}

}  // namespace merels::verification
