#include "solver/moves/batch_lister.hpp"

#include <algorithm>
#include <utility>

#include "system/require.hpp"

namespace merels {
namespace {

constexpr bool accepts(MillCounts mills, int number) { return (mills >> number & 1) != 0; }

// The matrix of `source` into which the group's moves lead.
MatrixId matrix_after(const Plane& source, const MoveGroup& group) {
  return source.layout().index().matrix_with(orbit_of(group.middle_after),
                                             group.row_material_after);
}

}  // namespace

void BatchLister::begin(const PullList& pull_list, const MatrixFlags* flagged) {
  pull_list_ = &pull_list;
  flagged_ = flagged;
  listed_keys_.fill(-1);
  MERELS_REQUIRE(pull_list.pulls.size() <= 8);
  prefetched_.assign(std::size_t{Rings::orbit_count} * Rings::material_count, 0);
}

bool BatchLister::reaches(Orientation stored, const MatrixFlags& flags) {
  for (const Pull& pull : pull_list_->pulls) {
    // The groups leave out flights across the middle ring, and any of those might reach a flag.
    if (pull.action == PullAction::fly) return true;
    for (const bool as_is : {true, false}) {
      for (const MoveGroup& group :
           groups(as_is ? stored : stored.transposed(), pull.action, as_is)) {
        if (flags[matrix_after(*pull.source, group)] != 0) return true;
      }
    }
  }
  return false;
}

void BatchLister::add_new_sources(Orientation stored, Prefetcher& prefetcher) {
  for (std::size_t number = 0; number < pull_list_->pulls.size(); ++number) {
    const Pull& pull = pull_list_->pulls[number];
    if (!pull.source || pull.only_if_all_in_mills) continue;
    for (const bool as_is : {true, false}) {
      for (const MoveGroup& group :
           groups(as_is ? stored : stored.transposed(), pull.action, as_is)) {
        const MatrixId matrix = matrix_after(*pull.source, group);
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
          pull.source->uniformity(matrix_after(*pull.source, group)) != Uniformity::ones)
        continue;
      if (std::ranges::all_of(*group.batches, [&](const MoveBatch& batch) {
            const std::optional<SpokeFilter> filter = filter_for(pull.mills, stored, group, batch);
            return filter && filter->column_stones == nullptr;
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

std::optional<MoveGroup> BatchLister::lifts(Orientation orientation) {
  const std::vector<MoveGroup>& takes = groups(orientation, PullAction::take, false);
  return takes.empty() ? std::nullopt : std::optional(takes.front());
}

// Returns nothing if the group's moves can be left out.
std::optional<SourceMatrix> BatchLister::source_of(const Pull& pull, Orientation orientation,
                                                   const MoveGroup& group) const {
  if (!pull.source) return SourceMatrix();
  const MatrixId matrix = matrix_after(*pull.source, group);
  const Uniformity uniformity = pull.source->uniformity(matrix);
  if (uniformity == Uniformity::zeros || !is_flagged(matrix)) return std::nullopt;
  if (uniformity == Uniformity::ones) return SourceMatrix();
  return SourceMatrix{pull.source.get(), matrix,
                      group.row_material_after > orientation.column_material};
}

// The filter that selects the cells in which the batch's moves have a wanted number of mills, or
// nothing if there are no such cells. Mills along the rings are the same in all cells, so only the
// spoke can make cells differ. For `no_mill`:
//
//     mills along rings    can the spoke be full?    selected
//     1 or more            either way                nothing
//     0                    no                        every cell
//     0                    yes                       the cells in which it is not
std::optional<SpokeFilter> BatchLister::filter_for(MillCounts mills, Orientation orientation,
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

// The move groups of a matrix. The list is valid until the next call.
const std::vector<MoveGroup>& BatchLister::groups(Orientation orientation, PullAction action,
                                                  bool with_middle) {
  // The columns' material makes no difference to the groups.
  const int key = orientation.middle << 16 | orientation.row_material << 8 |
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
