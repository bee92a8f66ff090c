#include "solver/moves/move_pass.hpp"

#include <algorithm>

namespace merels {
namespace {

constexpr bool accepts(Mills mills, int number) { return (mills >> number & 1) != 0; }

// What `finish` makes of a cell of all ones.
constexpr std::uint8_t finished_ones(Finish finish) {
  if (finish == Finish::keep) return 255;
  return finish == Finish::invert ? 0 : 1;
}

Face front_of(const Matrix& matrix) {
  return {matrix.middle, matrix.outer_material, matrix.inner_material};
}

Face back_of(Face face) { return {face.middle, face.column_material, face.row_material}; }

MatrixId source_matrix(const Plane& source, const Family& family) {
  return source.layout().index().matrix_with(orbit_of(family.middle_after),
                                             family.row_material_after);
}

}  // namespace

MovePass::MovePass(PagePool& pool, const MoveTables& move_tables, CellWidth cell_width)
    : move_tables_(move_tables),
      cell_width_(cell_width),
      kernels_(move_tables.kernels.at(cell_width)),
      sheets_(pool, sheet_count * layer_count(cell_width) * largest_layer),
      transposes_(pool, move_tables.kernels, cell_width) {
  ones_.fill(255);
}

void MovePass::begin(const Layout& layout, const PullList& pull_list, const MatrixFlags* only) {
  layout_ = &layout;
  pull_list_ = &pull_list;
  only_ = only;
  listed_.reset();
  transposes_.forget();
}

bool MovePass::reaches(MatrixId matrix, const MatrixFlags& flags) {
  if (flags[matrix] != 0) return true;
  const Face front = front_of(layout_->matrix(matrix));
  for (const Pull& pull : pull_list_->pulls) {
    if (pull.action == Action::fly) return true;
    for (const Face face : {front, back_of(front)}) {
      for (const Family& family : families(face, pull.action, true)) {
        if (flags[source_matrix(*pull.source, family)] != 0) return true;
      }
    }
  }
  return false;
}

void MovePass::compute(MatrixId matrix, Finish finish, Tiles out,
                       const std::uint8_t* prefetch_next) {
  const Face front = front_of(layout_->matrix(matrix));
  for (const Pull& pull : pull_list_->pulls) {
    if (!pull.only_if_all_in_mills && always_succeeds(pull, front)) {
      fill_tiles(out, cell_width_, finished_ones(finish));
      return;
    }
  }
  const Tiles start = sheet(outer, front);
  if (!gather_locked(layout_->matrix(matrix), start)) fill_tiles(start, cell_width_, 0);
  gather_pulls(front, false, start, finish, out, prefetch_next);
}

std::span<std::uint8_t> MovePass::compute(MatrixId matrix, Finish finish,
                                          const std::uint8_t* prefetch_next) {
  const Tiles out = sheet(result, front_of(layout_->matrix(matrix)));
  compute(matrix, finish, out, prefetch_next);
  return {out.data, out.layer_size()};
}

// The pulls that count only where the victim is locked. False if there is no such cell.
bool MovePass::gather_locked(const Matrix& matrix, Tiles out) {
  const Face front = front_of(matrix);
  const Tiles unlocked = sheet(locks, front);
  const bool locks_matter = std::any_of(pull_list_->pulls.begin(), pull_list_->pulls.end(),
                                        [](const Pull& pull) { return pull.only_if_all_in_mills; });
  if (!locks_matter || !move_tables_.locked.mark_others(matrix, pull_list_->victim, unlocked))
    return false;

  gather_pulls(front, true, blank_sheet(outer_locked, front), Finish::keep, out, out.data);
  if (cell_width_ == CellWidth::bit) {
    move_tables_.kernels.and_count({out.data, out.layer_size()}, unlocked.data, 255);
  } else {
    move_tables_.kernels.masked_store({unlocked.data, unlocked.layer_size()}, 0, out);
  }
  return true;
}

void MovePass::gather_pulls(Face front, bool locked, Tiles by_outer, Finish finish, Tiles out,
                            const std::uint8_t* prefetch_next) {
  const auto pull_all = [&](Face face, bool with_middle, Tiles target) {
    for (const Pull& pull : pull_list_->pulls) {
      if (pull.only_if_all_in_mills != locked) continue;
      pull_families(pull, face, with_middle, target);
      if (pull.action == Action::fly) pull_far_flights(pull, face, target);
    }
    return target.view();
  };
  pull_all(front, true, by_outer);
  // With equal materials the matrix is its own mirror image, and the second face repeats the first.
  const Face back = back_of(front);
  const ConstTiles by_inner = front.row_material == front.column_material
                                  ? by_outer.view()
                                  : pull_all(back, false, blank_sheet(inner, back));
  kernels_.combine(by_outer.view(), by_inner, finish, out, prefetch_next);
}

// Whether one move within the middle ring leads into the source from every cell.
bool MovePass::always_succeeds(const Pull& pull, Face face) {
  for (const Family& family : families(face, pull.action, true)) {
    const bool every_row_waits = family.row_material_after == face.row_material &&
                                 family.middle_after != image_count * face.middle;
    if (!every_row_waits) continue;
    if (pull.source &&
        pull.source->uniformity(source_matrix(*pull.source, family)) != Uniformity::ones)
      continue;
    if (std::all_of(family.moves->begin(), family.moves->end(), [&](const Run& run) {
          const std::optional<SpokeFilter> filter = filter_for(pull.mills, face, family, run);
          return filter && filter->inner == nullptr;
        })) {
      return true;
    }
  }
  return false;
}

// A flight from the rows' ring to the columns' is a lift here and a placement on the other face.
void MovePass::pull_far_flights(const Pull& pull, Face face, Tiles target) {
  if (families(face, Action::take, false).empty()) return;
  const Family lifts = families_.front();

  const Face in_the_air = {face.middle, face.column_material, lifts.row_material_after};
  const Tiles landings = blank_sheet(landed, in_the_air);
  pull_families({pull.source, Action::place, pull.mills}, in_the_air, false, landings);
  const Tiles source = sheet(lifted, back_of(in_the_air));
  kernels_.transpose(landings.view(), source);
  for (const Run& run : *lifts.moves) kernels_.pull(target, source.view(), run.moves, identity, {});
}

void MovePass::pull_families(const Pull& pull, Face face, bool with_middle, Tiles target) {
  for (const Family& family : families(face, pull.action, with_middle)) {
    pull_family(pull, face, family, target);
  }
}

void MovePass::pull_family(const Pull& pull, Face face, const Family& family, const Tiles& target) {
  const MatrixId matrix = pull.source ? source_matrix(*pull.source, family) : MatrixId{};
  const Uniformity uniformity = pull.source ? pull.source->uniformity(matrix) : Uniformity::ones;
  if (uniformity == Uniformity::zeros || (only_ != nullptr && (*only_)[matrix] == 0)) return;

  // The source matrix shows the board mapped so that its middle ring is the first of its orbit.
  const Symmetry symmetry =
      uniformity == Uniformity::ones ? identity : inverse(symmetry_of(family.middle_after));
  // For a matrix of ones, one band serves for all.
  ConstTiles source = {uniformity == Uniformity::ones ? ones_.data() : nullptr};
  for (const Run& run : *family.moves) {
    const std::optional<SpokeFilter> filter = filter_for(pull.mills, face, family, run);
    if (!filter) continue;
    if (source.data == nullptr) {
      source = family.row_material_after <= face.column_material
                   ? pull.source->tiles(matrix)
                   : transposes_.of(*pull.source, matrix);
    }
    kernels_.pull(target, source, run.moves, symmetry, *filter);
  }
}

// Picks the cells in which these moves have a wanted number of mills. Nothing if there are none.
std::optional<SpokeFilter> MovePass::filter_for(Mills mills, Face face, const Family& family,
                                                const Run& run) const {
  const int certain = family.middle_mills + run.ring_mills;
  const ImageSet open = run.spoke ? move_tables_.moves.images_with(*run.spoke, family.spokes) : 0;
  const bool without_spoke = accepts(mills, certain);
  const bool with_spoke = open != 0 ? accepts(mills, certain + 1) : without_spoke;
  if (with_spoke == without_spoke) return with_spoke ? std::optional(SpokeFilter()) : std::nullopt;
  return SpokeFilter{
      move_tables_.moves.stones_on(*run.spoke, face.column_material, pull_list_->role), open,
      with_spoke};
}

const std::vector<Family>& MovePass::families(Face face, Action action, bool with_middle) {
  if (listed_ == std::tuple(face, action, with_middle)) return families_;
  listed_ = {face, action, with_middle};
  list_families(move_tables_.moves, move_tables_.rules.board(), face, pull_list_->role, action,
                with_middle, families_);
  return families_;
}

Tiles MovePass::sheet(Sheet which, Face face) const {
  return tiles_at(sheets_.data() + which * layer_count(cell_width_) * largest_layer,
                  face.row_material, face.column_material);
}

Tiles MovePass::blank_sheet(Sheet which, Face face) const {
  const Tiles tiles = sheet(which, face);
  fill_tiles(tiles, cell_width_, 0);
  return tiles;
}

}  // namespace merels
