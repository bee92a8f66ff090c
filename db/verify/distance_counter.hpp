// Counts the positions and classes of a plane of scores by their distance, as a summary does.
#pragma once

#include <vector>

#include "db/verify/position_counts.hpp"
#include "db/verify/rows/score_matrix.hpp"

namespace merels::verification {

// Keep one for each thread.
class DistanceCounter {
 public:
  // Distances of `bins` or more are not counted, and neither are the unmarked positions.
  DistanceCounter(int slot_bits, Role mover, std::size_t bins);

  // If `only` has a bit for each slot of the matrix, the slots whose bit is clear are left out.
  void add(const PlaneBytes& plane, const Matrix& matrix, ByteSpan only = {});

  // Returns the count at one distance, with the classes multiplied by the board's symmetries. The
  // caller divides after adding up all threads, because one thread's share need not be whole.
  [[nodiscard]] Count count_with_scaled_classes(std::size_t plies) const {
    return {positions_[plies], positions_[plies] + repeats_[plies]};
  }

 private:
  Rows with_others_unmarked(Rows stored, ByteSpan only);
  void add_outcomes(const Matrix& matrix, Rows stored);
  void add_distances(const Matrix& matrix, Rows stored);
  [[nodiscard]] std::size_t plies_at(Rows stored, Slot slot) const;

  int slot_bits_;
  int flip_;  // turns a score into plies, as ScoreScale::flip() does
  std::vector<std::uint64_t> positions_;
  std::vector<std::uint64_t> repeats_;  // by distance; see list_symmetric_columns()
  std::vector<WeightedRow> rows_;
  std::vector<Image> columns_;
  Bytes left_out_;
  Bytes scores_;
  std::array<RowMask, Rings::material_count> distinct_;  // by inner material, made on demand
};

}  // namespace merels::verification
