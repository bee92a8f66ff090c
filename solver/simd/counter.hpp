// Counts positions, and their classes under symmetry, in matrices that hold repeats.
//
// Let G be the symmetries that map a matrix to itself. Each distinct cell stands for 16 / |G|
// positions, and by Burnside's lemma the classes are the cells that each member of G leaves in
// place, summed over G and divided by |G|.
#pragma once

#include <array>

#include <vector>

#include "db/table/table_format.hpp"
#include "solver/simd/kernels.hpp"

namespace merels {

class Counter {
 public:
  explicit Counter(const Kernels& kernels);

  // The set bits of a matrix.
  [[nodiscard]] Count count_bits(const Matrix& matrix, ConstTiles bits) const;

  // Adds the cells of a matrix to `counts`, by their byte.
  void count_bytes(const Matrix& matrix, ConstTiles bytes, std::array<Count, 256>& counts) const;

  // All cells, as if every bit were set.
  [[nodiscard]] Count count_all(const Matrix& matrix) const;

  // The one class that a cell belongs to.
  [[nodiscard]] static Count count_cell(const Matrix& matrix, Cell cell);

 private:
  using MaterialImages = std::array<ImageSet, Rings::widest_material>;  // by orbit

  template <class Visit>
  void for_each_mirrored_cell(const Matrix& matrix, Visit visit) const;

  const Kernels& kernels_;
  // For each material and symmetry, the distinct images whose state the symmetry leaves as it is.
  std::vector<std::array<MaterialImages, image_count>> fixed_;
};

}  // namespace merels
