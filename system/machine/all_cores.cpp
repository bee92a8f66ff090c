#include "system/loop.hpp"

#include "system/machine/parallel.hpp"

namespace merels {

void on_all_cores(std::size_t items, const LoopBody& body) {
  parallel_for(items, items < 2 ? 1 : 0, [&](std::size_t item, int /*thread*/) { body(item); });
}

}  // namespace merels
