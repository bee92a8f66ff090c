#pragma once

#include <cstdint>
#include <random>

#include "db/index/subspace.hpp"

namespace merels {

// The same positions for the same seed, on every platform.
class RandomPositions {
 public:
  explicit RandomPositions(std::uint64_t seed = 1) : engine_(seed) {}

  // Every arrangement of the subspace's stones is equally likely.
  Position next(const Subspace& subspace, Colour turn = white);

  // From 0 to bound - 1.
  std::uint64_t below(std::uint64_t bound) { return engine_() % bound; }

 private:
  Points choose(int stones, Points among);

  std::mt19937_64 engine_;
};

}  // namespace merels
