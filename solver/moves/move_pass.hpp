// A move pass carries out a list of pulls over a plane, one matrix at a time.
//
// Moves that leave the inner ring alone join whole bands. Moves of the inner ring do the same on
// the transposed matrix, so no cell is ever handled by itself:
//
//     result = join(moves of the outer and middle ring, transpose(moves of the inner ring))
#pragma once

#include <optional>
#include <span>
#include <tuple>
#include <vector>

#include "solver/moves/all_in_mills.hpp"
#include "solver/moves/pull.hpp"
#include "solver/moves/transpose_cache.hpp"

namespace merels {

// The tables that are built once for a solve, and then only read.
struct MoveTables {
  MoveTables(const Rules& game, const Kernels& simd)
      : rules(game), kernels(simd), moves(game), all_in_mills(game) {}

  Rules rules;
  const Kernels& kernels;
  BandTables moves;
  AllInMills all_in_mills;
};

// A flag for each matrix of a plane.
using MatrixFlags = std::vector<std::uint8_t>;

// Each thread has its own, because it holds scratch space.
class MovePass {
 public:
  MovePass(PagePool& pool, const MoveTables& move_tables, CellWidth cell_width);

  // Starts a pass whose result has this layout. The arguments must outlive the pass. If `flagged`
  // is given, the sources must have the same layout, and the pass may skip the moves that lead into
  // a matrix without a flag.
  void begin(const Layout& layout, const PullList& pull_list, const MatrixFlags* flagged = nullptr);

  // Whether this matrix is flagged, or a move could lead from it into one that is. The sources must
  // have the same layout as the result.
  bool reaches(MatrixId matrix, const MatrixFlags& flags);

  // Writes one matrix of the result to `out`. Meanwhile it fetches `prefetch_next`, the matrix that
  // the caller will need next, into the cache.
  void compute(MatrixId matrix, Finish finish, Tiles out, const std::uint8_t* prefetch_next);

  // The same for bits, into scratch space that lasts until the next call.
  std::span<std::uint8_t> compute(MatrixId matrix, Finish finish,
                                  const std::uint8_t* prefetch_next);

 private:
  bool join_all_in_mills_pulls(const Matrix& matrix, Tiles out);
  void join_pulls(Orientation stored, bool all_in_mills, Tiles by_outer, Finish finish, Tiles out,
                  const std::uint8_t* prefetch_next);
  bool always_succeeds(const Pull& pull, Orientation orientation);
  void pull_flights_across(const Pull& pull, Orientation orientation, Tiles target);
  void pull_groups(const Pull& pull, Orientation orientation, bool with_middle, Tiles target);
  void pull_group(const Pull& pull, Orientation orientation, const MoveGroup& group,
                  const Tiles& target);
  [[nodiscard]] std::optional<SpokeFilter> filter_for(Mills mills, Orientation orientation,
                                                      const MoveGroup& group,
                                                      const MoveBatch& batch) const;
  const std::vector<MoveGroup>& groups(Orientation orientation, PullAction action,
                                       bool with_middle);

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

  const MoveTables& move_tables_;
  CellWidth cell_width_;
  const MatrixKernels& kernels_;
  Pages scratch_;
  TransposeCache transposes_;
  std::array<std::uint8_t, widest_band> ones_ = {};  // a band of all ones
  std::vector<MoveGroup> groups_;
  std::optional<std::tuple<Orientation, PullAction, bool>> listed_;  // what `groups_` holds
  const Layout* layout_ = nullptr;
  const PullList* pull_list_ = nullptr;
  const MatrixFlags* flagged_ = nullptr;
};

}  // namespace merels
