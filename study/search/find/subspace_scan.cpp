#include "study/search/find/subspace_scan.hpp"

#include "study/search/sample/candidates.hpp"

namespace merels {
namespace {

// Whether a symmetry of the whole board maps a row onto itself, or onto a column.
bool has_mirrored_cells(const Matrix& matrix, Image row) {
  if (matrix.outer_material == matrix.inner_material) return true;
  const Rings& rings = Rings::get();
  const SymmetrySet equal = rings.orbit(matrix.outer_material, row).equal_images[symmetry_of(row)];
  bool mirrored = false;
  for (const Symmetry symmetry :
       EachSymmetry(without_identity(rings.orbit(matrix.middle).symmetries))) {
    mirrored = mirrored || contains(equal, compose(symmetry, symmetry_of(row)));
  }
  return mirrored;
}

// Removes the slots of cells that are not canonical. In most rows those are just the repeated
// images of symmetric inner rings, so only the other rows need a test for each cell.
void remove_padding(const Index& index, SlotSet& slots) {
  const Rings& rings = Rings::get();
  slots.for_each_row(index, [&](Cell first, std::span<std::uint8_t> bytes) {
    if (!any_bit(bytes)) return;
    const Matrix& matrix = index.matrices()[first.matrix];
    const bool mirrored = has_mirrored_cells(matrix, first.row);
    Image column = first.column;
    for (std::uint8_t& byte : bytes) {
      byte &= rings.orbit(matrix.inner_material, column).distinct;
      for (const int bit : Members<int>(mirrored ? byte : 0)) {
        const Cell cell = {first.matrix, first.row, column + bit};
        if (index.canonical_cell(cell) != cell) byte ^= 1U << bit;
      }
      column += image_count;
    }
  });
}

bool meets(const TableCondition& condition, Position position) {
  if (condition.passed) position.turn = opponent(position.turn);
  return condition.store->marks(position, condition.table.mover).value() == condition.marked;
}

}  // namespace

SubspaceScan::SubspaceScan(const Database& database, const FindQuery& query, const ScanPlan& plan)
    : database_(database),
      query_(query),
      order_(plan.order),
      index_(index_of(order_)),
      distance_to_look_up_(plan.distance) {
  if (query.pattern.points() != 0) pattern_.emplace(query.pattern, order_.mover);
  for (const TableCondition& condition : plan.conditions) {
    if (condition.mover() != order_.mover ||
        !BlockFilter::can_read(*condition.store, condition.table)) {
      lookups_.push_back(condition);
      continue;
    }
    // Only losses store their distances.
    std::optional<DistanceRange> distance;
    if (&condition == plan.conditions.data() && order_.mover == defender) {
      distance.swap(distance_to_look_up_);
    }
    filters_.emplace_back(*condition.store, condition.table, condition.marked, distance);
  }
  if (plan.distance && order_.mover == attacker &&
      best_search(database.store(), database.rules(), query.filter, order_.subspace, Outcome::win)
              .kind == CandidateSearch::Kind::before_losses) {
    predecessors_.emplace(database.store(), database.rules(), order_.subspace, *plan.distance);
  }
}

std::size_t SubspaceScan::parts_to_prepare() const {
  return predecessors_ ? predecessors_->part_count() : 0;
}

void SubspaceScan::prepare(std::size_t part) { predecessors_.value().add_part(part); }

// The steps that read no table come first, since a block without candidates is not decoded.
SlotSet SubspaceScan::candidates(std::size_t block) const {
  SlotSet slots = predecessors_ ? predecessors_->block(block) : SlotSet::whole_block(index_, block);
  if (pattern_) pattern_->apply(index_, slots);
  for (const BlockFilter& filter : filters_) filter.apply(slots);
  if (slots.empty()) return {slots.first_slot};
  remove_padding(index_, slots);
  return slots;
}

bool SubspaceScan::is_exact() const {
  return lookups_.empty() && !distance_to_look_up_ && !query_.best_moves;
}

std::optional<Position> SubspaceScan::match(Slot slot) const {
  const Position position = order_.position(index_.stones(slot));
  for (const TableCondition& condition : lookups_) {
    if (!meets(condition, position)) return std::nullopt;
  }
  if (distance_to_look_up_ &&
      !query_.filter.admits(database_.value(position, distance_to_look_up_->metric))) {
    return std::nullopt;
  }
  if (query_.best_moves) {
    const auto moves = static_cast<int>(database_.keeping_moves(position).size());
    if (moves < query_.best_moves->first || moves > query_.best_moves->second) return std::nullopt;
  }
  return position;
}

}  // namespace merels
