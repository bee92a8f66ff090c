// A move pass over a plane of bytes. It differs from that for bits in that nothing is transposed:
// the moves of the inner ring read and write the same matrices, column by column.
#pragma once

#include "solver/moves/batch_lister.hpp"
#include "solver/simd/pending_pulls.hpp"

namespace merels {

// Each thread has its own, because it holds scratch space.
class BytePass {
 public:
  BytePass(PagePool& pool, const MoveTables& move_tables);

  // Starts a pass whose result has this layout. The arguments must outlive the pass.
  void begin(const Layout& layout, const PullList& pull_list);

  // Has the next call of compute() fetch the new sources of the `next` matrix into the cache.
  void prefetch(std::optional<MatrixId> next);

  // Writes one matrix of the result to `out`, and returns its uniformity.
  Uniformity compute(MatrixId number, Finish finish, Tiles out);

 private:
  bool add_pulls(const Matrix& matrix, bool all_in_mills, OrientedTiles target);
  void add_flights_across(Orientation orientation, bool all_in_mills);
  void add_batches(const Pull& pull, Orientation orientation, bool with_middle,
                   PendingPulls& pending);

  // The scratch matrices.
  enum Scratch : std::uint8_t {
    partial,      // the join over the moves that have been made so far
    loose_cells,  // a bit for each cell in which a stone of the victim is in no mill
    ones,         // one band of all ones
    landed,       // for each lift, the join over the landings of a flight in two halves
    scratch_count = landed + BatchLister::most_lifts
  };
  [[nodiscard]] Tiles scratch(Scratch which, Orientation orientation,
                              CellWidth cell_width = CellWidth::byte) const;

  const ByteKernels& kernels_;
  BatchLister lister_;
  Pages scratch_;
  Prefetcher prefetcher_;
  PendingPulls pending_;
  PendingPulls landings_;
  const Layout* layout_ = nullptr;
};

}  // namespace merels
