#pragma once

#include <vector>

#include "solver/planes/plane.hpp"
#include "solver/simd/kernels.hpp"

namespace merels {

// Transposed copies of the matrices that one thread has lately read. A plane holds each matrix one
// way round only, and several neighbours want it the other way.
class TransposeCache {
 public:
  TransposeCache(PagePool& pool, const Kernels& kernels, CellWidth cell_width);

  // The result lasts until the next call.
  ConstTiles of(const Plane& plane, MatrixId matrix);

  // To be called whenever a plane may have changed or gone.
  void forget();

 private:
  struct Entry {
    const std::uint8_t* original = nullptr;
    std::size_t written_at = 0;
  };

  const MatrixKernels& kernels_;
  int layers_;
  std::size_t capacity_;
  Pages ring_;                  // written round and round
  std::size_t written_ = 0;     // in all, so that written_ % capacity_ is the next free place
  std::vector<Entry> entries_;  // by matrix number
};

}  // namespace merels
