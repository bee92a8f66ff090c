#pragma once

#include <array>
#include <memory>

#include <vector>

#include "solver/moves/move_pass.hpp"
#include "solver/tables/counter.hpp"
#include "solver/tasks/task_loop.hpp"

namespace merels {

// The tables and scratch space that all jobs of a solve share.
class Workshop {
 public:
  Workshop(const Rules& rules, const Kernels& kernels, int threads,
           std::size_t pool_limit = SIZE_MAX);

  [[nodiscard]] const Rules& rules() const { return geometry_.rules; }
  [[nodiscard]] const Kernels& kernels() const { return geometry_.kernels; }
  [[nodiscard]] const Layout& layout(StoneCounts counts) const { return layouts_.of(counts); }
  [[nodiscard]] const Counter& counter() const { return counter_; }

  Plane new_plane(StoneCounts counts, Depth depth) { return {pool_, layouts_.of(counts), depth}; }
  Plane uniform_plane(Crew& crew, StoneCounts counts, Depth depth, Fill fill);

  // The calling thread's own.
  Gatherer& gatherer(Depth depth);

 private:
  PagePool pool_;
  Geometry geometry_;
  Layouts layouts_;
  Counter counter_;
  std::vector<std::array<std::unique_ptr<Gatherer>, 2>> gatherers_;  // by thread and depth
};

}  // namespace merels
