// Carries out pulls, one matrix at a time.
//
// Moves that leave the inner ring alone join whole bands. The others do the same on the transposed
// matrix, so no cell ever moves by itself:
//
//     result = moves(outer and middle ring)  |  transpose(moves(inner ring))
#pragma once

#include <optional>
#include <span>
#include <tuple>
#include <vector>

#include "solver/moves/all_in_mills.hpp"
#include "solver/moves/pull.hpp"
#include "solver/moves/transpose_cache.hpp"

namespace merels {

// What is worked out once for a solve, and then only read.
struct MoveTables {
  MoveTables(const Rules& game, const Kernels& simd)
      : rules(game), kernels(simd), moves(game), locked(game) {}

  Rules rules;
  const Kernels& kernels;
  BandTables moves;
  AllInMills locked;
};

// A flag for each matrix of a plane.
using MatrixFlags = std::vector<std::uint8_t>;

// One for each thread.
class MovePass {
 public:
  MovePass(PagePool& pool, const MoveTables& move_tables, CellWidth cell_width);

  // Starts a pass. With `only`, the source matrices that are not flagged count as zeros.
  void begin(const Layout& layout, const PullList& pull_list, const MatrixFlags* only = nullptr);

  // Whether a move could lead from this matrix into a flagged one of the same layout.
  bool reaches(MatrixId matrix, const MatrixFlags& flags);

  // Writes one matrix of the pull list's result. The caller is about to need `prefetch next`.
  void compute(MatrixId matrix, Finish finish, Tiles out, const std::uint8_t* prefetch_next);

  // The same for bits, into scratch space that lasts until the next call.
  std::span<std::uint8_t> compute(MatrixId matrix, Finish finish,
                                  const std::uint8_t* prefetch_next);

 private:
  bool gather_locked(const Matrix& matrix, Tiles out);
  void gather_pulls(Face front, bool locked, Tiles by_outer, Finish finish, Tiles out,
                    const std::uint8_t* prefetch_next);
  bool always_succeeds(const Pull& pull, Face face);
  void pull_far_flights(const Pull& pull, Face face, Tiles target);
  void pull_families(const Pull& pull, Face face, bool with_middle, Tiles target);
  void pull_family(const Pull& pull, Face face, const Family& family, const Tiles& target);
  [[nodiscard]] std::optional<SpokeFilter> filter_for(Mills mills, Face face, const Family& family,
                                                      const Run& run) const;
  const std::vector<Family>& families(Face face, Action action, bool with_middle);

  // Scratch matrices.
  enum Sheet : std::uint8_t {
    outer,
    inner,
    result,
    outer_locked,
    locks,
    landed,
    lifted,
    sheet_count
  };
  [[nodiscard]] Tiles sheet(Sheet which, Face face) const;
  [[nodiscard]] Tiles blank_sheet(Sheet which, Face face) const;

  const MoveTables& move_tables_;
  CellWidth cell_width_;
  const MatrixKernels& kernels_;
  Pages sheets_;
  TransposeCache transposes_;
  std::array<std::uint8_t, widest_band> ones_ = {};
  std::vector<Family> families_;
  std::optional<std::tuple<Face, Action, bool>> listed_;  // what `families_` are for
  const Layout* layout_ = nullptr;
  const PullList* pull_list_ = nullptr;
  const MatrixFlags* only_ = nullptr;
};

}  // namespace merels
