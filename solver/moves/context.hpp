// The tables and scratch space that all steps of a solve share.
#pragma once

#include <memory>
#include <vector>

#include "solver/moves/byte_pass.hpp"
#include "solver/moves/move_pass.hpp"
#include "solver/simd/counter.hpp"
#include "solver/tasks/task_loop.hpp"

namespace merels {

// Planes borrow their memory and their layout from the context, so it must outlive them.
class SolverContext {
 public:
  // `pool_limit` is the number of bytes above which freed memory goes back to the system.
  SolverContext(const Rules& rules, const Kernels& kernels, int threads,
                std::size_t pool_limit = SIZE_MAX);

  [[nodiscard]] const Rules& rules() const { return move_tables_.rules; }
  [[nodiscard]] const Kernels& kernels() const { return move_tables_.kernels; }
  [[nodiscard]] const Layout& layout(StoneCounts counts) const { return layouts_.of(counts); }
  [[nodiscard]] const Counter& counter() const { return counter_; }

  // Uninitialised memory from the same pool as the planes.
  Pages new_pages(std::size_t size) { return {pool_, size}; }

  // A plane whose cells are uninitialised.
  Plane new_plane(StoneCounts counts, CellWidth cell_width) {
    return {pool_, layouts_.of(counts), cell_width};
  }
  // A plane of all zeros or all ones.
  Plane uniform_plane(TaskLoop& tasks, StoneCounts counts, CellWidth cell_width,
                      Uniformity uniformity);
  Plane copy_of(TaskLoop& tasks, const Plane& plane);

  // The move passes that belong to the calling OpenMP thread.
  MovePass& move_pass();
  BytePass& byte_pass();
  // The calling thread's scratch list of tiles, which is too large for a small stack.
  TileList& tile_list();

 private:
  PagePool pool_;
  MoveTables move_tables_;
  Layouts layouts_;
  Counter counter_;
  std::vector<std::unique_ptr<MovePass>> move_passes_;  // by thread
  std::vector<std::unique_ptr<BytePass>> byte_passes_;
  std::vector<std::unique_ptr<TileList>> tile_lists_;
};

}  // namespace merels
