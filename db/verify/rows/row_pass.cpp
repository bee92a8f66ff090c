#include "db/verify/rows/row_pass.hpp"

#include <map>
#include <tuple>
#include <utility>

namespace merels::verification {
namespace {

// Returns the matrix that `changes` lead into. Its rows' material is no_material if there is none.
MatrixKey key_after(const MatrixKey& key, Role role, const ChangeSet& changes) {
  const Rings& rings = Rings::get();
  std::array<int, 2> stones = rings.material(key.row_material).stones;
  stones[role] += changes.row_gain;
  return {changes.core.applied(key.core, role),
          rings.material_with(stones[attacker], stones[defender]), key.column_material,
          key.row_ring};
}

// The other side's stones stay where they are. So a change keeps their orbit on the middle
// ring and their numbers on the two other rings, and the matrices are grouped by those.
std::vector<const Matrix*> visiting_order(const Index& index, Role role) {
  const Rings& rings = Rings::get();
  const Role other = opponent(role);
  std::map<std::tuple<OrbitId, int, int>, std::vector<const Matrix*>> groups;
  for (const Matrix& matrix : index.matrices()) {
    const OrbitId orbit =
        orbit_of(rings.image({rings.state(image_count * matrix.middle)[other], 0}));
    int outer = rings.material(matrix.outer_material).stones[other];
    int inner = rings.material(matrix.inner_material).stones[other];
    if (index_exchanges_rings(index.board()) && inner < outer) std::swap(outer, inner);
    groups[{orbit, outer, inner}].push_back(&matrix);
  }
  std::vector<const Matrix*> order;
  for (const auto& [key, group] : groups) order.insert(order.end(), group.begin(), group.end());
  return order;
}

}  // namespace

OrderedIndex::OrderedIndex(const Board& board, int attackers, int defenders)
    : index(board, attackers, defenders),
      orders{visiting_order(index, attacker), visiting_order(index, defender)} {}

RowPass::RowPass(const RowRules& row_rules, const ScoreKernels& kernels)
    : row_rules_(&row_rules),
      kernels_(&kernels),
      reader_(kernels),
      masks_(kernels.slot_bits),
      best_(kernels),
      exchanged_(kernels),
      landings_(kernels),
      lifted_(kernels) {}

void RowPass::pull(const PlaneBytes& target, const Matrix& matrix,
                   std::span<const PlySource> sources) {
  const MatrixKey key = MatrixKey::of(matrix);
  exchanged_.clear(key.exchanged());
  for (const auto& [ply_part, scores] : sources) {
    source_ = scores;
    pull_ring_changes(exchanged_, key.exchanged(), ply_part);
  }
  exchanged_.fill_in_repeats(key.column_material);
  best_.transpose(key, exchanged_);
  for (const auto& [ply_part, scores] : sources) {
    source_ = scores;
    // In a matrix that is its own transpose, `exchanged_` has these changes already.
    if (!matrix.is_own_transpose) pull_ring_changes(best_, key, ply_part);
    for (const ChangeSet& changes : row_rules_->with_rows(outer_ring).of(ply_part.kind)) {
      if (changes.stays_on_middle_ring) pull_changes(best_, key, ply_part, changes);
    }
  }
  if (matrix.is_own_transpose) merge(target, matrix, exchanged_);
  merge(target, matrix, best_);
}

void RowPass::merge(const PlaneBytes& target, const Matrix& matrix, ScoreMatrix& best) const {
  kernels_->merge(target.stored_rows(matrix, kernels_->slot_bits), best.rows(),
                  Index::stored_rows(matrix));
}

// Pulls all the changes of the key's view, except those that stay on the middle ring.
void RowPass::pull_ring_changes(ScoreMatrix& best, const MatrixKey& key, const PlyPart& ply_part) {
  const ViewRules& rules = row_rules_->with_rows(key.row_ring);
  for (const ChangeSet& changes : rules.of(ply_part.kind)) {
    if (!changes.stays_on_middle_ring) pull_changes(best, key, ply_part, changes);
  }
  if (ply_part.kind == PlyPart::fly) pull_split_flights(best, key, ply_part);
}

// First finds the best landing in the other view for each position with the stone lifted, and then
// pulls that score back to each point of the rows' ring that the stone can have left. A reversed
// flight has the same halves in the other order.
void RowPass::pull_split_flights(ScoreMatrix& best, const MatrixKey& key, const PlyPart& flight) {
  struct Half {
    PlyPart::Kind changes;
    PlyPart ply_part;
  };
  const ViewRules& rules = row_rules_->with_rows(key.row_ring);
  const ViewRules& other_view = row_rules_->with_rows(column_ring(key.row_ring));
  Half up = {PlyPart::lift, {PlyPart::lift, flight.role}};
  Half down = {PlyPart::place, flight};
  if (rules.reversed()) std::swap(up, down);

  for (const ChangeSet& lifts : rules.of(up.changes)) {
    if (lifts.stays_on_middle_ring || !lifts.core.fits(key.core, flight.role)) continue;
    const MatrixKey lifted = key_after(key, flight.role, lifts);
    if (lifted.row_material == no_material) continue;
    const MatrixKey exchanged = lifted.exchanged();
    landings_.clear(exchanged);
    for (const ChangeSet& changes : other_view.of(down.changes)) {
      if (!changes.stays_on_middle_ring) pull_changes(landings_, exchanged, down.ply_part, changes);
    }
    landings_.fill_in_repeats(key.column_material);
    lifted_.transpose(lifted, landings_);
    keep_higher(best, key, up.ply_part, lifts, [&] { return lifted_.rows(); });
  }
}

void RowPass::pull_changes(ScoreMatrix& best, const MatrixKey& key, const PlyPart& ply_part,
                           const ChangeSet& changes) {
  if (!changes.core.fits(key.core, ply_part.role)) return;
  keep_higher(best, key, ply_part, changes,
              [&] { return reader_.read(source_, key_after(key, ply_part.role, changes)); });
}

// read_next() gives the matrix that the changes lead into. It is called only if one is allowed,
// and gives nothing if no score there can raise another.
template <class Next>
void RowPass::keep_higher(ScoreMatrix& best, const MatrixKey& key, const PlyPart& ply_part,
                          const ChangeSet& changes, const Next& read_next) {
  const Role role = ply_part.role;
  const ViewRules& rules = row_rules_->with_rows(key.row_ring);
  // Mills are tested on the stones after a landing, but on the stones before a capture.
  const Points core = key.core[role] ^ (rules.fills_focus(ply_part) ? changes.core.ends() : 0);
  const std::vector<RowSet>& row_sets = (*changes.row_sets)[role][key.row_material];
  // The matrices push these tables out of the cache, so all their entries are fetched at once.
  for (const RowSet& row_set : row_sets) {
    rules.prefetch(core << ring_size | row_set.stones);
    __builtin_prefetch(row_set.pairs.data());
  }
  std::optional<Rows> next;
  for (const RowSet& row_set : row_sets) {
    const std::uint8_t* mask = masks_.find(rules, ply_part, key.column_material,
                                           core << ring_size | row_set.stones, row_set.focus);
    if (mask == nullptr) continue;
    if (!next) next = read_next();
    if (!next) return;
    kernels_->keep_higher(best.rows(), *next, row_set.pairs, mask);
  }
}

}  // namespace merels::verification
