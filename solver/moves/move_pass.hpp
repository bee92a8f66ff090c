// A move pass carries out a list of pulls over a plane of bits, one matrix at a time.
//
// A pass is limited by its instructions and by the wait for each short matrix, and not by the
// bandwidth of memory.
//
// Moves that leave the inner ring alone join whole bands. Moves of the inner ring do the same on
// the transposed matrix, so no cell is ever handled by itself:
//
//     result = join(moves of the outer and middle ring, transpose(moves of the inner ring))
#pragma once

#include <initializer_list>
#include <optional>
#include <span>

#include "solver/moves/batch_lister.hpp"
#include "solver/moves/transpose_cache.hpp"

namespace merels {

// Each thread has its own, because it holds scratch space.
class MovePass {
 public:
  MovePass(PagePool& pool, const MoveTables& move_tables);

  // Starts a pass whose result has this layout. The arguments must outlive the pass. If `flagged`
  // is given, the sources must have the same layout, and the pass may skip the moves that lead into
  // a matrix without a flag.
  void begin(const Layout& layout, const PullList& pull_list, const MatrixFlags* flagged = nullptr);

  // Whether this matrix is flagged, or a move could lead from it into one that is. The sources must
  // have the same layout as the result.
  bool reaches(MatrixId matrix, const MatrixFlags& flags);

  // Has the next call of compute() fetch memory into the cache while it works: first the matrices
  // in `needed_after`, and then the sources of the `next` matrix that this pass has not yet read.
  void prefetch(std::initializer_list<std::span<const std::uint8_t>> needed_after,
                std::optional<MatrixId> next);

  // Writes one matrix of the result to `out`.
  void compute(MatrixId matrix, Finish finish, Tiles out);

  // The same, into scratch space that lasts until the next call.
  std::span<std::uint8_t> compute(MatrixId matrix, Finish finish);

 private:
  bool join_all_in_mills_pulls(const Matrix& matrix, Tiles out);
  void join_pulls(const Matrix& matrix, bool all_in_mills, Tiles by_outer, Finish finish,
                  Tiles out);
  void pull_flights_across(const Pull& pull, Orientation orientation, Tiles target);
  void pull_groups(const Pull& pull, Orientation orientation, bool with_middle, Tiles target);

  // The scratch matrices.
  enum Scratch : std::uint8_t {
    outer,               // the join over the moves of the outer and the middle ring
    inner,               // the join over the moves of the inner ring, transposed
    result,              // what compute() returns
    outer_all_in_mills,  // like `outer`, for the pulls that need all stones in mills
    loose_cells,         // a bit for each cell in which those pulls do not count
    landed,              // the join over the landings of a flight across the middle ring
    lifted,              // the same, transposed
    scratch_count
  };
  [[nodiscard]] Tiles scratch(Scratch which, Orientation orientation) const;
  [[nodiscard]] Tiles zeroed_scratch(Scratch which, Orientation orientation) const;

  const BitKernels& kernels_;
  BatchLister lister_;
  Pages scratch_;
  TransposeCache transposes_;
  Prefetcher prefetcher_;
  std::array<std::uint8_t, widest_band> ones_ = {};  // a band of all ones
  const Layout* layout_ = nullptr;
};

}  // namespace merels
