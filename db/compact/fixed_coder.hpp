// Combines a range coder and a table's weights into the coder that model.hpp expects.
#pragma once

#include <cstddef>
#include <cstdint>

namespace merels::compact {

template <class Range>
struct FixedCoder : Range {
  static constexpr bool learns = false;

  [[nodiscard]] int weight(std::size_t input) const { return 64 * weights[input]; }

  const std::int8_t* weights;
};

}  // namespace merels::compact
