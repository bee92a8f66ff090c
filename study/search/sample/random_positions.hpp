// Seeded random numbers and positions, for samples, tests and benchmarks.
#pragma once

#include <cstdint>
#include <random>

#include "db/index/subspace.hpp"

namespace merels {

// Gives the same results for the same seed on every platform, which the standard library's
// distributions do not promise.
class RandomPositions {
 public:
  explicit RandomPositions(std::uint64_t seed = 1, const Board& board = standard_board)
      : engine_(seed), points_(board.points()) {}

  // Every arrangement of the subspace's stones is equally likely.
  Position next(const Subspace& subspace, Colour turn = white);

  // Returns a number from 0 to bound - 1. `bound` must not be 0.
  std::uint64_t below(std::uint64_t bound) { return engine_() % bound; }

 private:
  Points choose(int stones, Points among);

  std::mt19937_64 engine_;
  Points points_;
};

}  // namespace merels
