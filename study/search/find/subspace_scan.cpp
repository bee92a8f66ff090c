#include "study/search/find/subspace_scan.hpp"

#include "db/query/batch.hpp"
#include "study/search/labels.hpp"
#include "study/search/sample/candidates.hpp"

namespace merels {
namespace {

// Whether a symmetry of the whole board maps a row onto itself, or onto a column.
bool has_mirrored_cells(const Matrix& matrix, Image row) {
  if (matrix.is_own_transpose) return true;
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
  const bool copies_in_other_matrices = !index_uses_all_symmetries(index.board());
  const auto first_copy = [&](Cell cell) {
    return copies_in_other_matrices ? index.first_cell(index.stones(cell))
                                    : index.canonical_cell(cell);
  };
  slots.for_each_row(index, [&](Cell first, std::span<std::uint8_t> bytes) {
    if (!any_bit(bytes)) return;
    const Matrix& matrix = index.matrices()[first.matrix];
    const bool mirrored = copies_in_other_matrices || has_mirrored_cells(matrix, first.row);
    Image column = first.column;
    for (std::uint8_t& byte : bytes) {
      byte &= rings.orbit(matrix.inner_material, column).distinct;
      for (const int bit : Members<int>(mirrored ? byte : 0)) {
        const Cell cell = {first.matrix, first.row, column + bit};
        if (first_copy(cell) != cell) byte ^= 1U << bit;
      }
      column += image_count;
    }
  });
}

// Keeps the items for whose index keeps() is true.
template <class Item, class Keeps>
void keep_if(std::vector<Item>& items, const Keeps& keeps) {
  std::size_t size = 0;
  for (std::size_t i = 0; i < items.size(); ++i) {
    items[size] = items[i];
    size += keeps(i) ? 1 : 0;
  }
  items.resize(size);
}

void exchange_roles(std::vector<Stones>& list) {
  for (Stones& stones : list) std::swap(stones[attacker], stones[defender]);
}

void keep_with_best_moves(const Database& database, std::pair<int, int> range,
                          std::vector<Position>& positions, Loop loop) {
  const std::vector<Labelled> rows = label_all(database, positions, {Metric::outcome}, loop);
  keep_if(positions, [&](std::size_t i) {
    const auto moves = static_cast<int>(rows[i].keeping_moves.size());
    return range.first <= moves && moves <= range.second;
  });
}

}  // namespace

SubspaceScan::SubspaceScan(const Database& database, const FindQuery& query, const ScanPlan& plan)
    : database_(database),
      query_(query),
      order_(plan.order),
      index_(index_of(database.rules().board(), order_)),
      distance_to_look_up_(plan.distance) {
  if (query.pattern.points() != 0) pattern_.emplace(index_.board(), query.pattern, order_.mover);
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
  if (!plan.distance || order_.mover != attacker) return;
  const Store& store = database.store();
  const Rules& rules = database.rules();
  const CandidateSearch search =
      best_search(store, rules, query.filter, order_.subspace, Outcome::win);
  if (search.kind != CandidateSearch::Kind::before_losses) return;
  predecessors_.emplace(store, rules, order_.subspace, *plan.distance);
  if (QuickerLosses::helps(store, rules, order_.subspace, search.length)) {
    quicker_.emplace(store, rules, order_.subspace, *plan.distance);
  }
}

std::size_t SubspaceScan::parts_to_prepare() const {
  return (predecessors_ ? predecessors_->part_count() : 0) +
         (quicker_ ? quicker_->part_count() : 0);
}

void SubspaceScan::prepare(std::size_t part) {
  const std::size_t first = predecessors_.value().part_count();
  if (part < first) return predecessors_.value().add_part(part);
  quicker_.value().add_part(part - first);
}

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

std::vector<Position> SubspaceScan::matches(std::span<const Slot> candidates, Loop loop) const {
  std::vector<Stones> stones(candidates.size());
  loop.in_ranges(stones.size(), 1 << 12, [&](std::size_t first, std::size_t end) {
    for (std::size_t i = first; i < end; ++i) stones[i] = index_.stones(candidates[i]);
  });
  for (const TableCondition& condition : lookups_) {
    if (condition.mover() != order_.mover) exchange_roles(stones);
    const std::vector<int> found = condition.store->read(condition.table, stones, loop);
    keep_if(stones,
            [&](std::size_t i) { return (found[i] != Store::unmarked) == condition.marked; });
    if (condition.mover() != order_.mover) exchange_roles(stones);
  }
  if (distance_to_look_up_) keep_in_range(stones, *distance_to_look_up_, loop);
  std::vector<Position> positions;
  positions.reserve(stones.size());
  for (const Stones each : stones) positions.push_back(order_.position(each));
  if (query_.best_moves) keep_with_best_moves(database_, *query_.best_moves, positions, loop);
  return positions;
}

void SubspaceScan::keep_in_range(std::vector<Stones>& stones, const DistanceRange& range,
                                 Loop loop) const {
  std::vector<RangeFit> fits(stones.size(), RangeFit::unsure);
  loop.in_ranges(quicker_ ? stones.size() : 0, 1 << 9, [&](std::size_t first, std::size_t end) {
    for (std::size_t i = first; i < end; ++i) fits[i] = quicker_.value().fit(stones[i]);
  });
  std::vector<std::size_t> unsure;
  for (std::size_t i = 0; i < stones.size(); ++i) {
    if (fits[i] == RangeFit::unsure) unsure.push_back(i);
  }
  const Batch batch(unsure.size(),
                    [&](std::size_t i) { return order_.position(stones[unsure[i]]); });
  const auto take = [&](std::size_t i, const Value& value) {
    if (query_.filter.admits(value)) fits[unsure[i]] = RangeFit::in_range;
  };
  for_each_value(database_, batch, range.metric, take, loop);
  keep_if(stones, [&](std::size_t i) { return fits[i] == RangeFit::in_range; });
}

}  // namespace merels
