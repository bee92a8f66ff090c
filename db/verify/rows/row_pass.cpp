#include "db/verify/rows/row_pass.hpp"

#include <algorithm>
#include <map>
#include <utility>

namespace merels::verification {
namespace {

// Returns the matrix that `changes` lead into. Its outer material is no_material if there is none.
MatrixKey key_after(const MatrixKey& key, Role role, const ChangeSet& changes) {
  const Rings& rings = Rings::get();
  std::array<int, 2> stones = rings.material(key.outer_material).stones;
  stones[role] += changes.outer_gain;
  return {changes.middle.applied(key.middle, role),
          rings.material_with(stones[attacker], stones[defender]), key.inner_material};
}

// The other side's stones stay where they are. So a change keeps both their orbit on the middle
// ring and their numbers on the two other rings, and the matrices are grouped by those.
std::vector<const Matrix*> visiting_order(const Index& index, Role role) {
  const Rings& rings = Rings::get();
  const Role other = opponent(role);
  std::map<std::pair<OrbitId, int>, std::vector<const Matrix*>> groups;
  for (const Matrix& matrix : index.matrices()) {
    const OrbitId orbit =
        orbit_of(rings.image({rings.state(image_count * matrix.middle)[other], 0}));
    const int fewer = std::min(rings.material(matrix.outer_material).stones[other],
                               rings.material(matrix.inner_material).stones[other]);
    groups[{orbit, fewer}].push_back(&matrix);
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
      masks_(row_rules, kernels.slot_bits),
      best_(kernels),
      exchanged_(kernels),
      landings_(kernels),
      lifted_(kernels) {}

void RowPass::pull(const PlaneBytes& target, const Matrix& matrix,
                   std::span<const PlySource> sources) {
  const MatrixKey key = {Rings::get().state(image_count * matrix.middle), matrix.outer_material,
                         matrix.inner_material};
  exchanged_.clear(key.exchanged());
  for (const auto& [ply_part, scores] : sources) {
    source_ = scores;
    pull_outer_changes(exchanged_, key.exchanged(), ply_part);
  }
  exchanged_.fill_in_repeats(key.inner_material);
  best_.transpose(key, exchanged_);
  for (const auto& [ply_part, scores] : sources) {
    source_ = scores;
    // With equal materials, the exchanged matrix is this one.
    if (key.outer_material != key.inner_material) pull_outer_changes(best_, key, ply_part);
    for (const ChangeSet& changes : row_rules_->of(ply_part.kind)) {
      if (!changes.changes_outer) pull_changes(best_, key, ply_part, changes);
    }
  }
  if (key.outer_material == key.inner_material) merge(target, matrix, exchanged_);
  merge(target, matrix, best_);
}

void RowPass::merge(const PlaneBytes& target, const Matrix& matrix, ScoreMatrix& best) const {
  kernels_->merge(target.stored_rows(matrix, kernels_->slot_bits), best.rows(),
                  Index::stored_rows(matrix));
}

void RowPass::pull_outer_changes(ScoreMatrix& best, const MatrixKey& key, const PlyPart& ply_part) {
  for (const ChangeSet& changes : row_rules_->of(ply_part.kind)) {
    if (changes.changes_outer) pull_changes(best, key, ply_part, changes);
  }
  if (ply_part.kind == PlyPart::fly) pull_flights_to_inner_ring(best, key, ply_part);
}

// First finds the best landing on the inner ring for each position with the stone lifted, and then
// pulls that score back to each point of the outer ring that the stone can have left.
void RowPass::pull_flights_to_inner_ring(ScoreMatrix& best, const MatrixKey& key,
                                         const PlyPart& flight) {
  const ChangeSet& lifts = row_rules_->of(PlyPart::lift).front();
  const MatrixKey lifted = key_after(key, flight.role, lifts);
  if (lifted.outer_material == no_material) return;
  landings_.clear(lifted.exchanged());
  pull_changes(landings_, lifted.exchanged(), flight, row_rules_->of(PlyPart::place).front());
  landings_.fill_in_repeats(key.inner_material);
  lifted_.transpose(lifted, landings_);
  keep_higher(best, key, {PlyPart::lift, flight.role}, lifts, [&] { return lifted_.rows(); });
}

void RowPass::pull_changes(ScoreMatrix& best, const MatrixKey& key, const PlyPart& ply_part,
                           const ChangeSet& changes) {
  if (!changes.middle.fits(key.middle, ply_part.role)) return;
  keep_higher(best, key, ply_part, changes,
              [&] { return reader_.read(source_, key_after(key, ply_part.role, changes)); });
}

// read_next() gives the matrix that the changes lead into. It is called only if one is allowed,
// and gives nothing if no score there can raise another.
template <class Next>
void RowPass::keep_higher(ScoreMatrix& best, const MatrixKey& key, const PlyPart& ply_part,
                          const ChangeSet& changes, const Next& read_next) {
  const Role role = ply_part.role;
  // Mills are tested on the stones after a landing, but on the stones before a capture.
  const Points middle = key.middle[role] ^ (ply_part.lands() ? changes.middle.ends() : 0);
  const std::vector<RowSet>& row_sets = (*changes.row_sets)[role][key.outer_material];
  // The matrices push these tables out of the cache, so all their entries are fetched at once.
  for (const RowSet& row_set : row_sets) {
    row_rules_->prefetch(middle << ring_size | row_set.stones);
    __builtin_prefetch(row_set.pairs.data());
  }
  std::optional<Rows> next;
  for (const RowSet& row_set : row_sets) {
    const std::uint8_t* mask = masks_.find(ply_part, key.inner_material,
                                           middle << ring_size | row_set.stones, row_set.focus);
    if (mask == nullptr) continue;
    if (!next) next = read_next();
    if (!next) return;
    kernels_->keep_higher(best.rows(), *next, row_set.pairs, mask);
  }
}

}  // namespace merels::verification
