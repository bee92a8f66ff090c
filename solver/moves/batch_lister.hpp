// Turns the pulls from one matrix into batches of band moves, each with the matrix that it leads
// into and its spoke filter. This is the part of a move pass that is the same for bits and bytes.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "solver/moves/all_in_mills.hpp"
#include "solver/moves/pull.hpp"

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

// The matrix that a batch leads into.
struct SourceMatrix {
  const Plane* plane = nullptr;  // null for a matrix of all ones
  MatrixId matrix = {};
  bool transposed = false;  // whether the ring that moves is in its columns
};

// For each set of wanted Cases: either they or the others are those that meet one condition on the
// columns' point and one on the third.
struct SpokeCondition {
  bool closing = false;  // whether it is the wanted ones
  Demand column = {};
  Demand third = {};
};

inline constexpr auto spoke_conditions = [] {
  std::array<SpokeCondition, all_cases> conditions = {};
  for (Cases wanted = 1; wanted < all_cases; ++wanted) {
    const bool closing = count(wanted) < 3;
    const Cases cases = closing ? wanted : wanted ^ all_cases;
    const auto asked = [cases](Cases held) {
      return (cases & held) == 0    ? Demand::gap
             : (cases & ~held) == 0 ? Demand::stone
                                    : Demand::either;
    };
    conditions[wanted] = {closing, asked(column_held), asked(third_held)};
  }
  return conditions;
}();

class BatchLister {
 public:
  explicit BatchLister(const MoveTables& move_tables)
      : move_tables_(move_tables),
        exchanges_rings_(index_exchanges_rings(move_tables.rules.board())) {}

  // The arguments must outlive their use. If `flagged` is given, the moves into a matrix without a
  // flag are left out.
  void begin(const PullList& pull_list, const MatrixFlags* flagged = nullptr);

  [[nodiscard]] const PullList& pull_list() const { return *pull_list_; }

  // Calls visit(source, moves, symmetry, filter) for each batch of a pull that may find a set cell.
  // `source` is what fetch(SourceMatrix) returned, and shows the board through `symmetry`.
  template <class Fetch, class Visit>
  void for_each_batch(const Pull& pull, Orientation orientation, bool with_middle, Fetch fetch,
                      Visit visit) {
    for (const MoveGroup& group : groups(orientation, pull.action, with_middle)) {
      const std::optional<SourceMatrix> matrix = source_of(pull, orientation, group);
      if (!matrix) continue;
      // The source matrix shows the board with its middle ring mapped back to image 0 of its orbit.
      const Symmetry symmetry =
          matrix->plane != nullptr ? inverse(symmetry_of(group.middle_after)) : identity;
      // It is fetched only once a batch needs it, because that may take a transposition.
      std::optional<decltype(fetch(*matrix))> source;
      for (const MoveBatch& batch : *group.batches) {
        const std::optional<SpokeFilter> filter = filter_for(pull.mills, orientation, group, batch);
        if (!filter) continue;
        if (!source) source = fetch(*matrix);
        visit(*source, batch.moves, symmetry, *filter);
      }
    }
  }

  // Whether a move could lead from this matrix into a flagged one. No source may be null.
  bool reaches(Orientation stored, const MatrixFlags& flags);

  // Gives the prefetcher the source matrices that the moves from `stored` will read, except those
  // that it has already been given in this pass.
  void add_new_sources(Orientation stored, Prefetcher& prefetcher);

  // Whether a move within the middle ring leads from every cell into a matrix of all ones. Then the
  // join is all ones, whatever the other moves give.
  bool join_is_all_ones(Orientation stored);

  // Returns whether some pull counts only where all the victim's stones are in mills, and the
  // matrix has such a cell. If so, this sets the bits of the other cells in `loose`.
  [[nodiscard]] bool needs_all_in_mills(const Matrix& matrix, Tiles loose) const;

  // The moves that lift a stone off the rows' ring or the centre, as the first half of a flight
  // that lands in the other orientation. There are at most `most_lifts`.
  static constexpr int most_lifts = 2;
  std::vector<MoveGroup> lifts(Orientation orientation);

  // The filter that selects the cells in which the batch's moves have a wanted number of mills, or
  // nothing if there are no such cells.
  [[nodiscard, gnu::always_inline]] std::optional<SpokeFilter> filter_for(
      MillCounts mills, Orientation orientation, const MoveGroup& group,
      const MoveBatch& batch) const {
    const MillTable& table = batch.mills;
    if (table.partners != 0) [[unlikely]]
      return centre_filter(mills, group, table);
    Cases wanted =
        table.wanted(mills, group.middle_mills, contains(group.core_stones, core_centre));
    const ImageSet images = move_tables_.moves.images_with(table.spoke, group.core_stones);
    // If no row has the third point, the cases with it are made to agree with those without.
    if (images == 0) wanted = (wanted & ~third_held) * 0b101;
    if (wanted == 0) return std::nullopt;
    if (wanted == all_cases) return SpokeFilter();

    const auto [closing, column, third] = spoke_conditions[wanted];
    return SpokeFilter{move_tables_.moves.columns_with(table.spoke, orientation.column_material,
                                                       pull_list_->role, column),
                       third == Demand::either ? ImageSet{0} : images,
                       third == Demand::stone ? ImageSet{0} : all_images, closing};
  }

 private:
  [[nodiscard]] bool is_flagged(MatrixId matrix) const {
    return flagged_ == nullptr || (*flagged_)[matrix] != 0;
  }

  // The matrix of `source` into which the group's moves lead.
  static MatrixId matrix_after(const Plane& source, Orientation before, const MoveGroup& group) {
    const MaterialId outer =
        before.row_ring == outer_ring ? group.row_material_after : before.column_material;
    return source.layout().index().matrix_with(group.centre_after, orbit_of(group.middle_after),
                                               outer);
  }

  // Returns nothing if the group's moves can be left out.
  [[nodiscard, gnu::always_inline]] std::optional<SourceMatrix> source_of(
      const Pull& pull, Orientation orientation, const MoveGroup& group) const {
    if (!pull.source) return SourceMatrix();
    const MatrixId matrix = matrix_after(*pull.source, orientation, group);
    const Uniformity uniformity = pull.source->uniformity(matrix);
    if (uniformity == Uniformity::zeros || !is_flagged(matrix)) return std::nullopt;
    if (uniformity == Uniformity::ones) return SourceMatrix();
    const bool transposed = exchanges_rings_
                                ? group.row_material_after > orientation.column_material
                                : orientation.row_ring == inner_ring;
    return SourceMatrix{pull.source.get(), matrix, transposed};
  }

  [[nodiscard]] std::optional<SpokeFilter> centre_filter(MillCounts mills, const MoveGroup& group,
                                                         const MillTable& table) const;
  const std::vector<MoveGroup>& groups(Orientation orientation, PullAction action,
                                       bool with_middle);

  const MoveTables& move_tables_;
  bool exchanges_rings_;
  const PullList* pull_list_ = nullptr;
  const MatrixFlags* flagged_ = nullptr;
  MatrixFlags prefetched_;  // by source matrix, with a bit for each pull

  // The last eight results of groups(). That is enough for the current matrix and the next, each in
  // two orientations and with up to two actions.
  std::array<int, 8> listed_keys_ = {};
  std::array<std::vector<MoveGroup>, 8> listed_;
  std::size_t oldest_ = 0;
};

}  // namespace merels
