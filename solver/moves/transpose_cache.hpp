// Keeps transposed copies of the matrices that one thread has read lately.
#pragma once

#include <array>

#include "solver/planes/plane.hpp"
#include "solver/simd/kernels.hpp"

namespace merels {

// A plane holds each matrix in one orientation only, and the pulls of several neighbouring matrices
// need the other. The copies go into a circular buffer, where each new one overwrites the oldest.
class TransposeCache {
 public:
  TransposeCache(PagePool& pool, const BitKernels& kernels);

  // The transposed matrix, which stays valid until the next call.
  ConstTiles of(const Plane& plane, MatrixId matrix);

  // Empties the cache. Call this whenever a plane may have been changed or freed.
  void forget();

 private:
  struct Entry {
    const std::uint8_t* original = nullptr;
    std::size_t written_at = 0;
  };

  const BitKernels& kernels_;
  std::size_t capacity_;
  Pages buffer_;  // capacity_ bytes, and room for a copy that starts just before their end
  std::size_t written_ = 0;  // bytes so far; the next copy starts at written_ % capacity_
  // Matrices share entries, so that these stay in the cache. A prime spreads them evenly.
  std::array<Entry, 1021> entries_ = {};
};

}  // namespace merels
