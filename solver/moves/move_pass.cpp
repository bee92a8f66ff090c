#include "solver/moves/move_pass.hpp"

#include <algorithm>
#include <cassert>

#include "game/require.hpp"

namespace merels {
namespace {

constexpr bool accepts(Mills mills, int number) { return (mills >> number & 1) != 0; }

// What `finish` makes of a cell of all ones.
constexpr std::uint8_t finished_ones(Finish finish) {
  if (finish == Finish::keep) return 255;
  return finish == Finish::invert ? 0 : 1;
}

Orientation as_stored(const Matrix& matrix) {
  return {matrix.middle, matrix.outer_material, matrix.inner_material};
}

Orientation transposed(Orientation orientation) {
  return {orientation.middle, orientation.column_material, orientation.row_material};
}

// The matrix of `source` into which the group's moves lead.
MatrixId source_matrix(const Plane& source, const MoveGroup& group) {
  return source.layout().index().matrix_with(orbit_of(group.middle_after),
                                             group.row_material_after);
}

}  // namespace

MovePass::MovePass(PagePool& pool, const MoveTables& move_tables, CellWidth cell_width)
    : move_tables_(move_tables),
      cell_width_(cell_width),
      kernels_(move_tables.kernels.at(cell_width)),
      scratch_(pool, scratch_count * layer_count(cell_width) * largest_layer),
      transposes_(pool, move_tables.kernels, cell_width) {
  ones_.fill(255);
}

void MovePass::begin(const Layout& layout, const PullList& pull_list, const MatrixFlags* flagged) {
  MERELS_REQUIRE(flagged == nullptr || std::ssize(*flagged) == layout.matrix_count());
  for (const Pull& pull : pull_list.pulls) {
    MERELS_REQUIRE(!pull.source || pull.source->cell_width() == cell_width_);
  }
  layout_ = &layout;
  pull_list_ = &pull_list;
  flagged_ = flagged;
  listed_.reset();
  transposes_.forget();
}

bool MovePass::reaches(MatrixId matrix, const MatrixFlags& flags) {
  if (flags[matrix] != 0) return true;
  const Orientation stored = as_stored(layout_->matrix(matrix));
  for (const Pull& pull : pull_list_->pulls) {
    assert(pull.source && &pull.source->layout() == layout_);
    // The groups leave out flights across the middle ring, so assume that one of those does.
    if (pull.action == PullAction::fly) return true;
    for (const Orientation orientation : {stored, transposed(stored)}) {
      for (const MoveGroup& group : groups(orientation, pull.action, true)) {
        if (flags[source_matrix(*pull.source, group)] != 0) return true;
      }
    }
  }
  return false;
}

void MovePass::compute(MatrixId matrix, Finish finish, Tiles out,
                       const std::uint8_t* prefetch_next) {
  assert(pull_list_ != nullptr);
  assert(finish != Finish::invert_and_count || cell_width_ == CellWidth::byte);
  const Orientation stored = as_stored(layout_->matrix(matrix));
  for (const Pull& pull : pull_list_->pulls) {
    if (!pull.only_if_all_in_mills && always_succeeds(pull, stored)) {
      fill_tiles(out, cell_width_, finished_ones(finish));
      return;
    }
  }
  const Tiles start = scratch(outer, stored);
  if (!join_all_in_mills_pulls(layout_->matrix(matrix), start)) fill_tiles(start, cell_width_, 0);
  join_pulls(stored, false, start, finish, out, prefetch_next);
}

std::span<std::uint8_t> MovePass::compute(MatrixId matrix, Finish finish,
                                          const std::uint8_t* prefetch_next) {
  assert(cell_width_ == CellWidth::bit);
  const Tiles out = scratch(result, as_stored(layout_->matrix(matrix)));
  compute(matrix, finish, out, prefetch_next);
  return {out.data, out.layer_size()};
}

// Writes to `out` the join of the pulls that count only where all the victim's stones are in mills,
// with zeros in the other cells. Returns false, and writes nothing, if they count nowhere.
bool MovePass::join_all_in_mills_pulls(const Matrix& matrix, Tiles out) {
  const Orientation stored = as_stored(matrix);
  const Tiles loose = scratch(loose_cells, stored);
  const bool wanted = std::any_of(pull_list_->pulls.begin(), pull_list_->pulls.end(),
                                  [](const Pull& pull) { return pull.only_if_all_in_mills; });
  if (!wanted || !move_tables_.all_in_mills.mark_loose_cells(matrix, pull_list_->victim, loose))
    return false;

  join_pulls(stored, true, zeroed_scratch(outer_all_in_mills, stored), Finish::keep, out, out.data);
  if (cell_width_ == CellWidth::bit) {
    move_tables_.kernels.and_count({out.data, out.layer_size()}, loose.data, 255);
  } else {
    move_tables_.kernels.masked_store({loose.data, loose.layer_size()}, 0, out);
  }
  return true;
}

// Joins those pulls whose only_if_all_in_mills equals `all_in_mills` with what `by_outer` holds
// already, and writes the finished result to `out`.
void MovePass::join_pulls(Orientation stored, bool all_in_mills, Tiles by_outer, Finish finish,
                          Tiles out, const std::uint8_t* prefetch_next) {
  const auto pull_all = [&](Orientation orientation, bool with_middle, Tiles target) {
    for (const Pull& pull : pull_list_->pulls) {
      if (pull.only_if_all_in_mills != all_in_mills) continue;
      pull_groups(pull, orientation, with_middle, target);
      if (pull.action == PullAction::fly) pull_flights_across(pull, orientation, target);
    }
    return target.view();
  };
  pull_all(stored, true, by_outer);
  // With equal materials, exchanging the rings maps the matrix to itself, so the inner ring's moves
  // give the same matrix as the outer ring's.
  const Orientation exchanged = transposed(stored);
  const ConstTiles by_inner = stored.row_material == stored.column_material
                                  ? by_outer.view()
                                  : pull_all(exchanged, false, zeroed_scratch(inner, exchanged));
  kernels_.combine(by_outer.view(), by_inner, finish, out, prefetch_next);
}

// Whether a move within the middle ring leads from every cell into a matrix of all ones. Then the
// result is all ones, whatever the other moves give.
bool MovePass::always_succeeds(const Pull& pull, Orientation orientation) {
  for (const MoveGroup& group : groups(orientation, pull.action, true)) {
    const bool within_middle_ring = group.row_material_after == orientation.row_material &&
                                    group.middle_after != image_count * orientation.middle;
    if (!within_middle_ring) continue;
    if (pull.source &&
        pull.source->uniformity(source_matrix(*pull.source, group)) != Uniformity::ones)
      continue;
    if (std::all_of(group.batches->begin(), group.batches->end(), [&](const MoveBatch& batch) {
          const std::optional<SpokeFilter> filter =
              filter_for(pull.mills, orientation, group, batch);
          return filter && filter->inner == nullptr;
        })) {
      return true;
    }
  }
  return false;
}

// A flight from the rows' ring to the columns' ring changes both, so it is made in two halves: the
// stone is lifted in this orientation, and placed in the transposed one. Values flow against the
// moves, so the placement is pulled first:
//
//     source --pull placements--> landed --transpose--> lifted --pull lifts--> target
void MovePass::pull_flights_across(const Pull& pull, Orientation orientation, Tiles target) {
  if (groups(orientation, PullAction::take, false).empty()) return;
  const MoveGroup lifts = groups_.front();

  const Orientation without_stone = {orientation.middle, orientation.column_material,
                                     lifts.row_material_after};
  const Tiles landings = zeroed_scratch(landed, without_stone);
  pull_groups({pull.source, PullAction::place, pull.mills}, without_stone, false, landings);
  const Tiles source = scratch(lifted, transposed(without_stone));
  kernels_.transpose(landings.view(), source);
  for (const MoveBatch& batch : *lifts.batches)
    kernels_.pull(target, source.view(), batch.moves, identity, {});
}

void MovePass::pull_groups(const Pull& pull, Orientation orientation, bool with_middle,
                           Tiles target) {
  for (const MoveGroup& group : groups(orientation, pull.action, with_middle)) {
    pull_group(pull, orientation, group, target);
  }
}

void MovePass::pull_group(const Pull& pull, Orientation orientation, const MoveGroup& group,
                          const Tiles& target) {
  const MatrixId matrix = pull.source ? source_matrix(*pull.source, group) : MatrixId{};
  const Uniformity uniformity = pull.source ? pull.source->uniformity(matrix) : Uniformity::ones;
  if (uniformity == Uniformity::zeros || (flagged_ != nullptr && (*flagged_)[matrix] == 0)) return;

  // The source matrix shows the board with its middle ring mapped back to image 0 of its orbit.
  const Symmetry symmetry =
      uniformity == Uniformity::ones ? identity : inverse(symmetry_of(group.middle_after));
  // With a stride of 0, one band stands for a whole matrix of ones. Any other source is fetched
  // only once a batch needs it, because that may take a transposition.
  ConstTiles source = {uniformity == Uniformity::ones ? ones_.data() : nullptr};
  for (const MoveBatch& batch : *group.batches) {
    const std::optional<SpokeFilter> filter = filter_for(pull.mills, orientation, group, batch);
    if (!filter) continue;
    if (source.data == nullptr) {
      source = group.row_material_after <= orientation.column_material
                   ? pull.source->tiles(matrix)
                   : transposes_.of(*pull.source, matrix);
    }
    kernels_.pull(target, source, batch.moves, symmetry, *filter);
  }
}

// The filter that selects the cells in which the batch's moves have a wanted number of mills, or
// nothing if there are no such cells. Mills along the rings are the same in all cells, so only the
// spoke can make cells differ. For `no_mill`:
//
//     mills along rings    can the spoke be full?    selected
//     1 or more            either way                nothing
//     0                    no                        every cell
//     0                    yes                       the cells in which it is not
std::optional<SpokeFilter> MovePass::filter_for(Mills mills, Orientation orientation,
                                                const MoveGroup& group,
                                                const MoveBatch& batch) const {
  const int certain = group.middle_mills + batch.ring_mills;
  const ImageSet spoke_images =
      batch.spoke ? move_tables_.moves.images_with(*batch.spoke, group.spokes) : 0;
  const bool without_spoke = accepts(mills, certain);
  const bool with_spoke = spoke_images != 0 ? accepts(mills, certain + 1) : without_spoke;
  if (with_spoke == without_spoke) return with_spoke ? std::optional(SpokeFilter()) : std::nullopt;
  return SpokeFilter{
      move_tables_.moves.stones_on(*batch.spoke, orientation.column_material, pull_list_->role),
      spoke_images, with_spoke};
}

// The move groups of a matrix. The list is valid until the next call, which often asks for the
// same.
const std::vector<MoveGroup>& MovePass::groups(Orientation orientation, PullAction action,
                                               bool with_middle) {
  if (listed_ == std::tuple(orientation, action, with_middle)) return groups_;
  listed_ = {orientation, action, with_middle};
  list_move_groups(move_tables_.moves, move_tables_.rules.board(), orientation, pull_list_->role,
                   action, with_middle, groups_);
  return groups_;
}

Tiles MovePass::scratch(Scratch which, Orientation orientation) const {
  return tiles_at(scratch_.data() + which * layer_count(cell_width_) * largest_layer,
                  orientation.row_material, orientation.column_material);
}

Tiles MovePass::zeroed_scratch(Scratch which, Orientation orientation) const {
  const Tiles tiles = scratch(which, orientation);
  fill_tiles(tiles, cell_width_, 0);
  return tiles;
}

}  // namespace merels
