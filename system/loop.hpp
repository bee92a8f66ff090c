// Lets the same code run on all cores in the program, and on the caller's thread in libmerels.
#pragma once

#include <cstddef>
#include <functional>

namespace merels {

using LoopBody = std::function<void(std::size_t item)>;

// A way to call body(item) for each item below `items`, in any order. The first exception stops
// the work and is thrown again.
using Loop = void (*)(std::size_t items, const LoopBody& body);

inline void on_this_thread(std::size_t items, const LoopBody& body) {
  for (std::size_t item = 0; item < items; ++item) body(item);
}

// This one is not part of libmerels, whose code must therefore always name its loop.
void on_all_cores(std::size_t items, const LoopBody& body);

}  // namespace merels
