// Counts the positions in a matrix, and their classes under symmetry, although cells repeat.
//
// A cell is *distinct* if neither its row nor its column is an equal image of an earlier one. Let G
// be the symmetries of the index that map the matrix to itself. If the index has 16 in all, each
// distinct cell stands for 16 / |G| positions, which is its *weight*. By Burnside's lemma, the
// number of classes is the number of positions that a symmetry leaves in place, averaged over the
// board's symmetries.
//
// For example, let G be the identity and one mirror, which leaves 4 of 10 distinct cells in place.
// Those cells are 10 * 8 = 80 positions in (10 + 4) * 8 / 16 = 7 classes.
#pragma once

#include <array>
#include <vector>

#include "db/table/table_format.hpp"
#include "solver/simd/kernels.hpp"

namespace merels {

// A Count before the division. A class can have cells in two matrices, so only a sum over whole
// classes can be divided.
struct BurnsideSum {
  std::uint64_t positions = 0;
  std::uint64_t fixed = 0;  // summed over all symmetries but the identity

  BurnsideSum& operator+=(const BurnsideSum& other) {
    positions += other.positions;
    fixed += other.fixed;
    return *this;
  }

  [[nodiscard]] Count count(const Board& board) const {
    return {positions, (positions + fixed) / board.symmetry_count()};
  }
};

// Counts for each value of a byte, over any number of matrices.
class ByteHistogram {
 public:
  void add_distinct(ByteSpan cells, std::uint64_t weight);
  // Adds cells that a symmetry other than the identity leaves in place.
  void add_fixed(ByteSpan cells, std::uint64_t weight);

  [[nodiscard]] BurnsideSum count_of(std::uint8_t byte) const;

 private:
  // Cells take turns among eight tables. With only one, each addition in a run of equal bytes would
  // wait for the one before. The eight spare entries keep equal bytes from sharing the low bits of
  // their addresses, which the processor would mistake for such a dependence.
  std::array<std::array<std::uint64_t, 256 + 8>, 8> distinct_ = {};
  std::array<std::uint64_t, 256> fixed_ = {};
};

class Counter {
 public:
  Counter(const Board& board, const Kernels& kernels);

  [[nodiscard]] const Kernels& kernels() const { return kernels_; }

  // Counts the cells whose bit is set.
  [[nodiscard]] BurnsideSum count_bits(const Matrix& matrix, ConstTiles bits) const;

  // Adds the cells of a matrix of bytes to `histogram`, except those that are 255 XOR `flip`.
  // Returns the greatest of the others XOR `flip`, or -1 if there is none.
  int count_bytes(const Matrix& matrix, ConstTiles bytes, std::uint8_t flip,
                  ByteHistogram& histogram) const;

  // Counts all cells, as if every bit were set.
  [[nodiscard]] BurnsideSum count_all(const Matrix& matrix) const;

  // Counts one cell together with its copies in the matrix.
  [[nodiscard]] BurnsideSum count_cell(const Matrix& matrix, Cell cell) const;

 private:
  using MaterialImages = std::array<ImageSet, Rings::widest_material>;  // by orbit

  [[nodiscard]] std::uint64_t weight_of(const Matrix& matrix) const;
  template <class Visit>
  void for_each_cell_fixed_by_exchange(const Matrix& matrix, Visit visit) const;

  Board board_;
  const Kernels& kernels_;
  // For each material and symmetry, the distinct images whose state the symmetry leaves as it is.
  std::vector<std::array<MaterialImages, image_count>> fixed_;
};

}  // namespace merels
