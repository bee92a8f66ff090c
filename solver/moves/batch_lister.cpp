#include "solver/moves/batch_lister.hpp"

#include <algorithm>
#include <utility>

#include "system/require.hpp"

namespace merels {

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

// The mills through the centre depend on the row alone.
std::optional<SpokeFilter> BatchLister::centre_filter(MillCounts mills, const MoveGroup& group,
                                                      const MillTable& table) const {
  ImageSet wanted = 0;
  for (const Symmetry image : all_symmetries) {
    const int further = count(mapped(image, table.partners) & group.core_stones);
    if (table.wanted(mills, std::min(further, 2), true) != 0) wanted |= 1 << image;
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
