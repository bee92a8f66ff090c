#include "solver/moves/batch_lister.hpp"

#include <algorithm>
#include <utility>

#include "system/require.hpp"

namespace merels {
namespace {

constexpr bool accepts(MillCounts mills, int number) { return (mills >> number & 1) != 0; }

// The matrix of `source` into which the group's moves lead.
MatrixId matrix_after(const Plane& source, Orientation before, const MoveGroup& group) {
  const MaterialId outer =
      before.row_ring == outer_ring ? group.row_material_after : before.column_material;
  return source.layout().index().matrix_with(group.centre_after, orbit_of(group.middle_after),
                                             outer);
}

}  // namespace

void BatchLister::begin(const PullList& pull_list, const MatrixFlags* flagged) {
  pull_list_ = &pull_list;
  flagged_ = flagged;
  listed_keys_.fill(-1);
  MERELS_REQUIRE(pull_list.pulls.size() <= 8);
  const std::size_t centres = move_tables_.rules.board().has_centre() ? all_centres.size() : 1;
  prefetched_.assign(centres * Rings::orbit_count * Rings::material_count, 0);
}

bool BatchLister::reaches(Orientation stored, const MatrixFlags& flags) {
  for (const Pull& pull : pull_list_->pulls) {
    // The groups leave out flights across the middle ring, and any of those might reach a flag.
    if (is_flight(pull.action)) return true;
    for (const Orientation seen : {stored, stored.transposed()}) {
      for (const MoveGroup& group : groups(seen, pull.action, seen.row_ring == outer_ring)) {
        if (flags[matrix_after(*pull.source, seen, group)] != 0) return true;
      }
    }
  }
  return false;
}

void BatchLister::add_new_sources(Orientation stored, Prefetcher& prefetcher) {
  for (std::size_t number = 0; number < pull_list_->pulls.size(); ++number) {
    const Pull& pull = pull_list_->pulls[number];
    if (!pull.source || pull.only_if_all_in_mills) continue;
    for (const Orientation seen : {stored, stored.transposed()}) {
      for (const MoveGroup& group : groups(seen, pull.action, seen.row_ring == outer_ring)) {
        const MatrixId matrix = matrix_after(*pull.source, seen, group);
        if ((prefetched_[matrix] >> number & 1) != 0) continue;
        prefetched_[matrix] |= 1 << number;
        if (pull.source->uniformity(matrix) == Uniformity::mixed && is_flagged(matrix))
          prefetcher.add(pull.source->bits(matrix));
      }
    }
  }
}

bool BatchLister::join_is_all_ones(Orientation stored) {
  for (const Pull& pull : pull_list_->pulls) {
    if (pull.only_if_all_in_mills) continue;
    for (const MoveGroup& group : groups(stored, pull.action, true)) {
      const bool within_middle_ring = group.row_material_after == stored.row_material &&
                                      group.middle_after != image_count * stored.middle;
      if (!within_middle_ring) continue;
      if (pull.source &&
          pull.source->uniformity(matrix_after(*pull.source, stored, group)) != Uniformity::ones)
        continue;
      if (std::ranges::all_of(*group.batches, [&](const MoveBatch& batch) {
            const std::optional<SpokeFilter> filter = filter_for(pull.mills, stored, group, batch);
            return filter && filter->columns == nullptr;
          })) {
        return true;
      }
    }
  }
  return false;
}

bool BatchLister::needs_all_in_mills(const Matrix& matrix, Tiles loose) const {
  return std::ranges::any_of(pull_list_->pulls, &Pull::only_if_all_in_mills) &&
         move_tables_.all_in_mills.mark_loose_cells(matrix, pull_list_->victim, loose);
}

std::vector<MoveGroup> BatchLister::lifts(Orientation orientation) {
  return groups(orientation, PullAction::take, false);
}

// Returns nothing if the group's moves can be left out.
std::optional<SourceMatrix> BatchLister::source_of(const Pull& pull, Orientation orientation,
                                                   const MoveGroup& group) const {
  if (!pull.source) return SourceMatrix();
  const MatrixId matrix = matrix_after(*pull.source, orientation, group);
  const Uniformity uniformity = pull.source->uniformity(matrix);
  if (uniformity == Uniformity::zeros || !is_flagged(matrix)) return std::nullopt;
  if (uniformity == Uniformity::ones) return SourceMatrix();
  const bool transposed = exchanges_rings_ ? group.row_material_after > orientation.column_material
                                           : orientation.row_ring == inner_ring;
  return SourceMatrix{pull.source.get(), matrix, transposed};
}

// The filter that selects the cells in which the batch's moves have a wanted number of mills, or
// nothing if there are no such cells. Only the two other points of the spoke make cells differ, so
// there are four cases, and a bit for each. These are the wanted ones for a stone that lands on d6:
//
//     held                            both   d5   d7   neither     closing
//     no_mill                           0     1    1     1           no
//     one_mill, with d4 in its mills    0     1    0     0           yes
//     some_mill, the same               1     1    0     0           yes
//
// The wanted cases, or else the others, are those that meet one condition on each of the two
// points.
std::optional<SpokeFilter> BatchLister::filter_for(MillCounts mills, Orientation orientation,
                                                   const MoveGroup& group,
                                                   const MoveBatch& batch) const {
  const MillTable& table = batch.mills;
  if (table.partners != 0) return centre_filter(mills, group, table);
  const BandTables& tables = move_tables_.moves;
  const auto& counts = table.counts[group.core_stones >> core_centre];
  const auto wanted_if = [&](int held) { return mills >> (group.middle_mills + counts[held]) & 1; };
  if (!table.spoke) return wanted_if(0) != 0 ? std::optional(SpokeFilter()) : std::nullopt;

  const ImageSet images = tables.images_with(*table.spoke, group.core_stones);
  const int third = images != 0 ? holds_third : 0;
  const int wanted = wanted_if(0) | wanted_if(holds_column) << 1 | wanted_if(third) << 2 |
                     wanted_if(third | holds_column) << 3;
  if (wanted == 0) return std::nullopt;
  if (wanted == 0b1111) return SpokeFilter();

  const bool closing = count(wanted) < 3;
  const int cases = closing ? wanted : ~wanted;
  const bool with_column = (cases & 0b1010) != 0;
  const bool any_column = with_column && (cases & 0b0101) != 0;
  const bool without_third = (cases & 0b0011) != 0;
  const bool any_third = without_third && (cases & 0b1100) != 0;
  return SpokeFilter{any_column ? tables.all_columns()
                                : tables.columns_with(*table.spoke, orientation.column_material,
                                                      pull_list_->role, with_column),
                     any_third ? ImageSet{0} : images, without_third ? all_images : ImageSet{0},
                     closing};
}

// The same where the centre is the counted point. Its mills depend on the row alone.
std::optional<SpokeFilter> BatchLister::centre_filter(MillCounts mills, const MoveGroup& group,
                                                      const MillTable& table) const {
  ImageSet wanted = 0;
  for (const Symmetry image : all_symmetries) {
    const int further = count(mapped(image, table.partners) & group.core_stones);
    if (accepts(mills, std::min(table.counts[0][0] + further, 2))) wanted |= 1 << image;
  }
  if (wanted == 0) return std::nullopt;
  if (wanted == all_images) return SpokeFilter();
  return SpokeFilter{move_tables_.moves.all_columns(), wanted, 0, true};
}

// The move groups of a matrix. The list is valid until the next call.
const std::vector<MoveGroup>& BatchLister::groups(Orientation orientation, PullAction action,
                                                  bool with_middle) {
  // The columns' material makes no difference to the groups.
  const int key = orientation.centre << 28 | orientation.middle << 16 |
                  orientation.row_material << 8 | orientation.row_ring << 4 |
                  static_cast<int>(action) << 1 | (with_middle ? 1 : 0);
  const auto* const found = std::ranges::find(listed_keys_, key);
  if (found != listed_keys_.end()) return listed_[found - listed_keys_.begin()];
  const std::size_t place = std::exchange(oldest_, (oldest_ + 1) % listed_.size());
  listed_keys_[place] = key;
  list_move_groups(move_tables_.moves, move_tables_.rules.board(), orientation, pull_list_->role,
                   action, with_middle, listed_[place]);
  return listed_[place];
}

}  // namespace merels
