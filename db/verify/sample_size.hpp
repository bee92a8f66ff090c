// How many positions a verification checks one at a time against their moves.
#pragma once

#include <algorithm>

#include "db/verify/verify.hpp"

namespace merels::verification {

// Returns the size of the sample for tables with this many slots in all. It grows with the slots,
// so that a small game is checked quickly, but never exceeds `options.sample_size`.
inline std::uint64_t sample_size_for(const VerifyOptions& options, Slot slots) {
  // These numbers trade time against coverage, and are estimates. A full check covers every
  // position anyway, so its sample only guards against a fault in the full check itself.
  constexpr std::uint64_t smallest_sample = 2'000;
  const Slot slots_per_position = options.full ? 1'000'000 : 10'000;
  return std::min(options.sample_size, std::max(smallest_sample, slots / slots_per_position));
}

}  // namespace merels::verification
