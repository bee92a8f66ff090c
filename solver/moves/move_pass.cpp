#include "solver/moves/move_pass.hpp"

#include <cassert>

#include "system/require.hpp"

namespace merels {

MovePass::MovePass(PagePool& pool, const MoveTables& move_tables)
    : kernels_(move_tables.kernels.bits),
      lister_(move_tables),
      scratch_(pool, scratch_count * largest_bit_matrix),
      transposes_(pool, kernels_) {
  ones_.fill(255);
}

void MovePass::begin(const Layout& layout, const PullList& pull_list, const MatrixFlags* flagged) {
  MERELS_REQUIRE(flagged == nullptr || std::ssize(*flagged) == layout.matrix_count());
  for (const Pull& pull : pull_list.pulls) {
    MERELS_REQUIRE(!pull.source || pull.source->cell_width() == CellWidth::bit);
  }
  layout_ = &layout;
  lister_.begin(pull_list, flagged);
  transposes_.forget();
  prefetcher_.clear();
}

bool MovePass::reaches(MatrixId matrix, const MatrixFlags& flags) {
  return flags[matrix] != 0 || lister_.reaches(as_stored(layout_->matrix(matrix)), flags);
}

void MovePass::prefetch(std::initializer_list<std::span<const std::uint8_t>> needed_after,
                        std::optional<MatrixId> next) {
  prefetcher_.clear();
  for (const std::span<const std::uint8_t> bits : needed_after) prefetcher_.add(bits);
  if (next) lister_.add_new_sources(as_stored(layout_->matrix(*next)), prefetcher_);
}

void MovePass::compute(MatrixId matrix, Finish finish, Tiles out) {
  assert(finish != Finish::invert_and_count);
  const Orientation stored = as_stored(layout_->matrix(matrix));
  if (lister_.join_is_all_ones(stored)) return fill_tiles(out, finish == Finish::keep ? 255 : 0);
  const Tiles start = scratch(outer, stored);
  if (!join_all_in_mills_pulls(layout_->matrix(matrix), start)) fill_tiles(start, 0);
  join_pulls(layout_->matrix(matrix), false, start, finish, out);
}

std::span<std::uint8_t> MovePass::compute(MatrixId matrix, Finish finish) {
  const Tiles out = scratch(result, as_stored(layout_->matrix(matrix)));
  compute(matrix, finish, out);
  return {out.data, out.size()};
}

// Writes to `out` the join of the pulls that count only where all the victim's stones are in mills,
// with zeros in the other cells. Returns false, and writes nothing, if they count nowhere.
bool MovePass::join_all_in_mills_pulls(const Matrix& matrix, Tiles out) {
  const Orientation stored = as_stored(matrix);
  const Tiles loose = scratch(loose_cells, stored);
  if (!lister_.needs_all_in_mills(matrix, loose)) return false;
  join_pulls(matrix, true, zeroed_scratch(outer_all_in_mills, stored), Finish::keep, out);
  kernels_.mask_and_count({out.data, out.size()}, loose.data, 255);
  return true;
}

// Joins those pulls whose only_if_all_in_mills equals `all_in_mills` with what `by_outer` holds
// already, and writes the finished result to `out`.
void MovePass::join_pulls(const Matrix& matrix, bool all_in_mills, Tiles by_outer, Finish finish,
                          Tiles out) {
  const Orientation stored = as_stored(matrix);
  const auto pull_all = [&](Orientation orientation, bool with_middle, Tiles target) {
    for (const Pull& pull : lister_.pull_list().pulls) {
      if (pull.only_if_all_in_mills != all_in_mills) continue;
      pull_groups(pull, orientation, with_middle, target);
      if (is_flight(pull.action)) pull_flights_across(pull, orientation, target);
    }
    return target.view();
  };
  pull_all(stored, true, by_outer);
  // If exchanging the rings maps the matrix to itself, the inner ring's moves give the same matrix
  // as the outer ring's.
  const Orientation exchanged = stored.transposed();
  const ConstTiles by_inner = matrix.is_own_transpose
                                  ? by_outer.view()
                                  : pull_all(exchanged, false, zeroed_scratch(inner, exchanged));
  kernels_.combine(by_outer.view(), by_inner, finish, out);
}

// A flight from the rows' ring to the columns' ring changes both, so it is made in two halves: the
// stone is lifted in this orientation, and placed in the transposed one. Values flow against the
// moves, so the placement is pulled first:
//
//     source --pull placements--> landed --transpose--> lifted --pull lifts--> target
void MovePass::pull_flights_across(const Pull& pull, Orientation orientation, Tiles target) {
  for (const MoveGroup& lifts : lister_.lifts(orientation)) {
    const Orientation without_stone = lifts.after(orientation);
    const Tiles landings = zeroed_scratch(landed, without_stone.transposed());
    pull_groups(pull.landing(), without_stone.transposed(), false, landings);
    const Tiles source = scratch(lifted, without_stone);
    kernels_.transpose(landings.view(), source);
    for (const MoveBatch& batch : *lifts.batches) {
      if (const auto filter = lister_.filter_for(pull.lifting().mills, orientation, lifts, batch)) {
        kernels_.pull(target, source.view(), batch.moves, identity, *filter, prefetcher_);
      }
    }
  }
}

void MovePass::pull_groups(const Pull& pull, Orientation orientation, bool with_middle,
                           Tiles target) {
  const auto fetch = [&](const SourceMatrix& source) {
    // With a stride of 0, one band stands for a whole matrix of ones.
    if (source.plane == nullptr) return ConstTiles{ones_.data()};
    return source.transposed ? transposes_.of(*source.plane, source.matrix)
                             : source.plane->tiles(source.matrix);
  };
  lister_.for_each_batch(pull, orientation, with_middle, fetch,
                         [&](const ConstTiles& source, std::span<const BandMove> moves,
                             Symmetry symmetry, const SpokeFilter& filter) {
                           kernels_.pull(target, source, moves, symmetry, filter, prefetcher_);
                         });
}

Tiles MovePass::scratch(Scratch which, Orientation orientation) const {
  return tiles_at(scratch_.data() + which * largest_bit_matrix, orientation.row_material,
                  orientation.column_material);
}

Tiles MovePass::zeroed_scratch(Scratch which, Orientation orientation) const {
  const Tiles tiles = scratch(which, orientation);
  fill_tiles(tiles, 0);
  return tiles;
}

}  // namespace merels
