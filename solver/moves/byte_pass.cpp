#include "solver/moves/byte_pass.hpp"

#include "system/require.hpp"

namespace merels {
namespace {

// What `finish` makes of a cell of all ones.
constexpr std::uint8_t finished_ones(Finish finish) {
  if (finish == Finish::keep) return 255;
  return finish == Finish::invert ? 0 : 1;
}

}  // namespace

BytePass::BytePass(PagePool& pool, const MoveTables& move_tables)
    : kernels_(move_tables.kernels.bytes),
      lister_(move_tables),
      scratch_(pool, scratch_count * largest_byte_matrix),
      pending_(kernels_, prefetcher_),
      landings_(kernels_, prefetcher_) {
  fill_tiles({scratch_.data() + ones * largest_byte_matrix, 1, 8 * widest_band}, 255);
}

void BytePass::begin(const Layout& layout, const PullList& pull_list) {
  for (const Pull& pull : pull_list.pulls) {
    MERELS_REQUIRE(pull.action != PullAction::fly_back);
    MERELS_REQUIRE(!pull.source || pull.source->cell_width() == CellWidth::byte);
  }
  layout_ = &layout;
  lister_.begin(pull_list);
  prefetcher_.clear();
}

void BytePass::prefetch(std::optional<MatrixId> next) {
  prefetcher_.clear();
  if (next) lister_.add_new_sources(as_stored(layout_->matrix(*next)), prefetcher_);
}

Uniformity BytePass::compute(MatrixId number, Finish finish, Tiles out) {
  const Matrix& matrix = layout_->matrix(number);
  const Orientation stored = as_stored(matrix);
  if (lister_.join_is_all_ones(stored)) {
    const std::uint8_t byte = finished_ones(finish);
    fill_tiles(out, byte);
    return uniformity_of(byte);
  }

  const Tiles so_far = scratch(partial, stored);
  const std::uint8_t* start = nullptr;  // null until `so_far` has been written
  const auto join = [&](bool all_in_mills, bool transposed) {
    if (!add_pulls(matrix, all_in_mills, {so_far, transposed})) return;
    pending_.write(start);
    start = so_far.data;
  };
  const Tiles loose = scratch(loose_cells, stored, CellWidth::bit);
  if (lister_.needs_all_in_mills(matrix, loose)) {
    join(true, true);
    join(true, false);
    kernels_.masked_store({loose.data, loose.size()}, 0, so_far.data);
  }
  join(false, true);
  add_pulls(matrix, false, {out, false});
  return pending_.write(start, finish);
}

// Collects those pulls whose only_if_all_in_mills equals `all_in_mills`: the moves of the inner
// ring if the target is transposed, and the others if it is not. Returns whether there are any.
bool BytePass::add_pulls(const Matrix& matrix, bool all_in_mills, OrientedTiles target) {
  const Orientation orientation =
      target.transposed ? as_stored(matrix).transposed() : as_stored(matrix);
  pending_.begin(target, matrix.columns);
  bool flies = false;
  for (const Pull& pull : lister_.pull_list().pulls) {
    if (pull.only_if_all_in_mills != all_in_mills) continue;
    add_batches(pull, orientation, !target.transposed, pending_);
    flies = flies || pull.action == PullAction::fly;
  }
  if (flies) add_flights_across(orientation, all_in_mills);
  return !pending_.empty();
}

// A flight from the rows' ring to the columns' ring is made in two halves, as MovePass explains.
void BytePass::add_flights_across(Orientation orientation, bool all_in_mills) {
  // The pulls read their sources only when they are written, so each lift needs its own scratch.
  int room = landed;
  for (const MoveGroup& lifts : lister_.lifts(orientation)) {
    const Orientation without_stone = lifts.after(orientation).transposed();
    const Tiles landings = scratch(static_cast<Scratch>(room++), without_stone);
    landings_.begin({landings},
                    image_count * Rings::get().material(lifts.row_material_after).orbits);
    for (const Pull& pull : lister_.pull_list().pulls) {
      if (pull.action != PullAction::fly || pull.only_if_all_in_mills != all_in_mills) continue;
      add_batches(pull.landing(), without_stone, false, landings_);
    }
    landings_.write(nullptr);
    for (const MoveBatch& batch : *lifts.batches)
      pending_.add({landings.view(), true}, batch.moves, identity, {});
  }
}

void BytePass::add_batches(const Pull& pull, Orientation orientation, bool with_middle,
                           PendingPulls& pending) {
  const auto fetch = [&](const SourceMatrix& source) -> ConstOrientedTiles {
    // With a stride of 0, one band stands for a whole matrix of ones.
    if (source.plane == nullptr) return {{scratch_.data() + ones * largest_byte_matrix}};
    return {source.plane->tiles(source.matrix), source.transposed};
  };
  lister_.for_each_batch(
      pull, orientation, with_middle, fetch,
      [&](const ConstOrientedTiles& source, std::span<const BandMove> moves, Symmetry symmetry,
          const SpokeFilter& filter) { pending.add(source, moves, symmetry, filter); });
}

Tiles BytePass::scratch(Scratch which, Orientation orientation, CellWidth cell_width) const {
  return tiles_at(scratch_.data() + which * largest_byte_matrix, orientation.row_material,
                  orientation.column_material, cell_width);
}

}  // namespace merels
